package dev.drover.definition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.repository.DictionaryDefinition;
import dev.drover.repository.ObjectKind;
import dev.drover.task.TaskDefinition;
import dev.drover.testing.Mangler;
import org.junit.jupiter.api.Test;

class DefinitionFuzzTest {
  @Test
  void anyTextIsADefinitionOrHasProblems() {
    new Mangler(
            12,
            SchemaTest.exampleTexts(),
            "[",
            "{",
            "}",
            "]",
            ": ",
            "- ",
            "\n",
            "  ",
            "\t",
            "'",
            "\"",
            "\\u",
            "\\x",
            "\\U99999999",
            "&a ",
            "*a",
            "<<: ",
            "!!int ",
            "!!java.io.File ",
            "? ",
            "|",
            "---\n",
            "%YAML 9\n",
            "1e999999999",
            "-1",
            "null")
        .feed(
            6000,
            InvalidDefinition.class,
            text -> {
              Place place = Place.root();
              for (JsonNode definition : DefinitionText.parseList(text)) {
                Class<?> type =
                    ObjectKind.of(definition) == ObjectKind.TASK
                        ? TaskDefinition.class
                        : DictionaryDefinition.class;
                Binder.bind(definition, type, place);
              }
              place.refuseIfProblems();
            });
  }
}
