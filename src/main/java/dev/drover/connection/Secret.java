package dev.drover.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Scalar;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The name of a value that only the environment holds. */
@Scalar(schema = "{type: object, properties: {secret: {type: string}}, required: [secret]}")
public record Secret(String name) {
  public static Secret parse(JsonNode node) {
    if (node.size() != 1 || !node.path("secret").asText().matches("\\w{1,100}")) {
      throw new IllegalArgumentException(
          "Write {secret: NAME}, and put its value in the variable DROVER_SECRET_NAME.");
    }
    return new Secret(node.path("secret").asText());
  }

  public String reveal() {
    String variable = "DROVER_SECRET_" + name.toUpperCase(Locale.ROOT);
    String value = System.getenv(variable);
    if (value == null) {
      throw new DroverException(
          ErrorCode.SECRET_NOT_FOUND,
          "The variable " + variable + " is not set. Set it where Drover runs.");
    }
    return value;
  }

  /** For a place that takes any JSON: the secret that it stands for, if it is one. */
  public static Optional<Secret> in(JsonNode node) {
    return node.size() == 1 && node.path("secret").asText().matches("\\w{1,100}")
        ? Optional.of(parse(node))
        : Optional.empty();
  }

  /** The text without these values, as they are and as a URL has them. */
  public static String hide(Collection<String> values, String text) {
    String hidden = text;
    for (String value : values) {
      for (String form :
          value.isEmpty() ? List.<String>of() : List.of(value, URLEncoder.encode(value, UTF_8))) {
        hidden = hidden.replace(form, "(secret)");
      }
    }
    return hidden;
  }
}
