package dev.drover.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.drover.definition.Json;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Has replies written as the rest of Drover writes JSON. */
final class JsonBeans {
  private JsonBeans() {}

  @Produces
  @Singleton
  static ObjectMapper mapper() {
    return Json.MAPPER;
  }
}
