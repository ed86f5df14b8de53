package dev.drover.step;

import dev.drover.settings.Settings;
import dev.drover.spi.TaskHandler;
import dev.drover.spi.UserConsumer;
import dev.drover.spi.UserProvider;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import java.nio.file.Path;
import java.util.List;

/** Where user code comes from: CDI beans, and the jars of the extensions folder. */
@ApplicationScoped
public class Extensions {
  private final Path folder;
  private final List<Instance<?>> beans;

  Extensions(
      Settings settings,
      @Any Instance<UserConsumer> consumers,
      @Any Instance<UserProvider> providers,
      @Any Instance<TaskHandler> handlers) {
    this.folder = settings.extensionsDir();
    this.beans = List.of(consumers, providers, handlers);
  }

  /** The jars as they are now, so that a new one needs no restart. */
  public UserCode open() {
    return new UserCode(folder, beans);
  }
}
