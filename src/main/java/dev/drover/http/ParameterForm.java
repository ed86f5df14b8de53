package dev.drover.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.definition.RequestText;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.step.Extent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.multipart.FormValue;
import org.jboss.resteasy.reactive.server.multipart.MultipartFormDataInput;
import org.jspecify.annotations.Nullable;

/** A form with a part for each parameter of a run. The value of an upload is its file's name. */
record ParameterForm(ObjectNode parameters, Map<String, Path> uploads) {
  static ParameterForm read(MultipartFormDataInput parts, int mostBytes) throws IOException {
    ParameterForm form = new ParameterForm(Json.object(), new HashMap<>());
    for (Map.Entry<String, Collection<FormValue>> named : parts.getValues().entrySet()) {
      if (named.getValue().size() != 1) {
        throw new DroverException(
            ErrorCode.INVALID_PARAMETER,
            "The form has several parts named " + Values.quote(named.getKey()) + ". Send one.");
      }
      FormValue part = named.getValue().iterator().next();
      if (part.getFileName() != null) {
        form.uploads.put(named.getKey(), part.getFileItem().getFile());
        form.parameters.put(named.getKey(), part.getFileName().replaceFirst("(?s).*[/\\\\]", ""));
      } else if (part.isFileItem()) {
        try (InputStream bytes = part.getFileItem().getInputStream()) {
          form.parameters.put(named.getKey(), DefinitionText.read(bytes, mostBytes));
        }
      } else {
        form.parameters.put(named.getKey(), part.getValue());
      }
    }
    return form;
  }

  /** No parameter can have this part's name. */
  Extent takeExtent() {
    return RequestText.bind(
        requireNonNullElse(take("drover.extent"), ""), Extent.class, "{\"full\": true}");
  }

  /** Removes a part that is no parameter, and gives its text. */
  @Nullable String take(String name) {
    return Optional.ofNullable(parameters.remove(name)).map(JsonNode::asText).orElse(null);
  }
}
