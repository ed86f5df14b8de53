package dev.drover.step;

import dev.drover.repository.FilesFolder;
import dev.drover.scratch.Scratch;
import dev.drover.settings.Limits;
import dev.drover.sql.Database;
import org.apache.camel.CamelContext;

/**
 * What the steps of one chain work with.
 *
 * @param stopCheck throws if the run is to end now; steps call it wherever they may take long
 */
public record Workspace(
    Scratch scratch,
    CamelContext camel,
    Limits limits,
    FilesFolder files,
    Database repository,
    Warnings warnings,
    Runnable stopCheck) {}
