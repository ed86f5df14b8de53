package dev.drover.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code drover serve}. */
@Command(name = "serve", description = "Run the service.")
final class ServeCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    return Service.serve();
  }
}
