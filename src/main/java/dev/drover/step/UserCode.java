package dev.drover.step;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.connection.Secret;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.spi.UserConsumer;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The user code of one run. Its jars see the JDK and the published interfaces, and no more. */
public final class UserCode implements AutoCloseable {
  /** A call of user code that gives nothing back. */
  public interface Action {
    void run() throws Exception;
  }

  private final Path folder;
  private final List<Instance<?>> beans;
  private final List<Instance.Handle<?>> dependents = new ArrayList<>();
  private final Set<String> secrets = ConcurrentHashMap.newKeySet();
  private @Nullable URLClassLoader jars;

  public UserCode(Path folder, List<Instance<?>> beans) {
    this.folder = folder;
    this.beans = beans;
  }

  /** Why the class cannot play the role. None of its code runs. */
  public Optional<String> problemWith(String className, Class<?> role) {
    try {
      if (bean(className, role).isPresent()) {
        return Optional.empty();
      }
      Class<?> found = Class.forName(className, false, jars());
      if (!role.isAssignableFrom(found)) {
        return Optional.of("This class does not implement " + role.getName() + ".");
      }
      boolean canBeMade =
          Modifier.isPublic(found.getModifiers())
              && !Modifier.isAbstract(found.getModifiers())
              && Arrays.stream(found.getConstructors())
                  .anyMatch(constructor -> constructor.getParameterCount() == 0);
      return canBeMade
          ? Optional.empty()
          : Optional.of("This class must be public, with a public constructor without parameters.");
    } catch (ClassNotFoundException e) {
      return Optional.of(
          "There is no class %s. Give its full name, and put its jar in the extensions folder."
              .formatted(Values.quote(className)));
    } catch (LinkageError e) {
      return Optional.of(
          "This class cannot be loaded (%s). Compile it for Java 17, and put the jars that it needs beside it."
              .formatted(e));
    }
  }

  public <T> T create(String className, Class<T> role) {
    Optional<Instance.Handle<?>> bean = bean(className, role);
    bean.filter(handle -> handle.getBean().getScope() == Dependent.class)
        .ifPresent(dependents::add);
    return call(
        className,
        () ->
            role.cast(
                bean.isPresent()
                    ? bean.get().get()
                    : Class.forName(className, false, jars())
                        .asSubclass(role)
                        .getConstructor()
                        .newInstance()));
  }

  /** Whatever the code throws becomes {@code USER_CODE_FAILED}. */
  public <T extends @Nullable Object> T call(String className, Callable<T> code) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    boolean isBean = bean(className, Object.class).isPresent();
    try {
      thread.setContextClassLoader(isBean ? before : jars());
      return code.call();
    } catch (DroverException e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      Throwable cause =
          e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
      throw new DroverException(
          ErrorCode.USER_CODE_FAILED,
          withoutSecrets(className + " failed: " + cause),
          secrets.isEmpty() ? cause : null);
    } finally {
      thread.setContextClassLoader(before);
      // An interrupt left standing would close the embedded database at its next write.
      Thread.interrupted();
    }
  }

  public void run(String className, Action code) {
    call(
        className,
        () -> {
          code.run();
          return true;
        });
  }

  /** A step's options as plain Java values, with each text filled and each secret's value. */
  public Map<String, Object> options(@Nullable JsonNode options, UnaryOperator<String> fill) {
    return options == null
        ? Map.of()
        : Json.read(Json.write(resolved(options, fill, true)), new TypeReference<>() {});
  }

  private JsonNode resolved(JsonNode node, UnaryOperator<String> fill, boolean isTop) {
    Optional<String> secret = isTop ? Optional.empty() : Secret.in(node).map(Secret::reveal);
    secret.ifPresent(secrets::add);
    if (secret.isPresent() || node.isTextual()) {
      return Json.MAPPER
          .getNodeFactory()
          .textNode(secret.orElseGet(() -> fill.apply(node.asText())));
    } else if (node.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(node.valueStream().map(item -> resolved(item, fill, false)).toList());
    } else if (!node.isObject()) {
      return node;
    }
    ObjectNode copy = Json.object();
    node.properties()
        .forEach(member -> copy.set(member.getKey(), resolved(member.getValue(), fill, false)));
    return copy;
  }

  /** What user code has said, without the secrets that it was given. */
  public String withoutSecrets(String text) {
    return Secret.hide(secrets, text);
  }

  private Optional<Instance.Handle<?>> bean(String className, Class<?> role) {
    return beans.stream()
        .<Instance.Handle<?>>flatMap(Instance::handlesStream)
        .filter(
            handle ->
                handle.getBean().getBeanClass().getName().equals(className)
                    && role.isAssignableFrom(handle.getBean().getBeanClass()))
        .findFirst();
  }

  private ClassLoader jars() {
    if (jars == null) {
      try {
        URL[] urls =
            Files.isDirectory(folder)
                ? FileUtils.toURLs(
                    FileUtils.listFiles(folder.toFile(), new String[] {"jar"}, false).stream()
                        .sorted()
                        .toArray(File[]::new))
                : new URL[0];
        jars = new URLClassLoader("extensions", urls, new PublishedClasses());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return jars;
  }

  @Override
  public void close() {
    dependents.forEach(Instance.Handle::destroy);
    IOUtils.closeQuietly(jars);
  }

  private static final class PublishedClasses extends ClassLoader {
    PublishedClasses() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith(UserConsumer.class.getPackageName() + ".")) {
        throw new ClassNotFoundException(name);
      }
      return UserConsumer.class.getClassLoader().loadClass(name);
    }
  }
}
