package dev.drover.repository;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.definition.Place;

/** The kinds of object that the repository holds. */
public enum ObjectKind {
  TABLE,
  DICTIONARY,
  DOCUMENT,
  CONNECTION,
  LINK,
  SHORTCUT,
  EVENT,
  TASK;

  /** The one key that tells how to read the others. */
  public record Declared(ObjectKind kind) {}

  /** Refuses a definition whose kind is missing or unknown, since nothing else can be checked. */
  public static ObjectKind of(JsonNode definition) {
    Place place = Place.root();
    Declared declared =
        Binder.bind(Json.object().set("kind", definition.get("kind")), Declared.class, place);
    place.refuseIfProblems();
    return declared.kind();
  }

  public boolean holdsData() {
    return this == TABLE || this == DICTIONARY || this == DOCUMENT;
  }

  public String withArticle() {
    return (this == EVENT ? "an " : "a ") + label();
  }

  public String label() {
    return Binder.spell(this);
  }
}
