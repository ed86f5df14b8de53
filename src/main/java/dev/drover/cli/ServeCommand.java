package dev.drover.cli;

import dev.drover.cli.client.Service;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code drover serve}. */
@Command(
    name = "serve",
    description = "Run the service.",
    footer = {"%nFor example:", "  drover serve"})
final class ServeCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    return Service.serve();
  }
}
