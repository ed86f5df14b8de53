package dev.drover.editor.copy;

import java.util.List;

/**
 * The YAML that copies a schema.
 *
 * @param task the workflow that runs it all
 * @param tables the names of those that it copies
 * @param notes what is passed over, renamed or cannot be copied
 */
public record CopyProposal(String task, List<String> tables, List<String> notes, String yaml) {}
