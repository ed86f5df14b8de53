package dev.drover.consumer.rest;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.web.Complaints;
import dev.drover.connection.web.WebReply;
import dev.drover.definition.Json;
import dev.drover.format.nested.Envelope;
import dev.drover.record.Fields;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads a reply whose status is a success, for word that a record was not taken after all. */
final class Receipt {
  private static final int MULTI_STATUS = 207;

  /** An item of a list that is the reply, or one of its members. */
  private static final int DEEPEST_ITEM = 3;

  private Receipt() {}

  /** A server may repeat the record, so members with the names of its fields say nothing. */
  static boolean reportsFailure(WebReply reply, Fields sent, boolean isBatched) {
    boolean hasItems = isBatched || reply.status() == MULTI_STATUS;
    try (JsonParser parser = Json.MAPPER.createParser(reply.body().toFile())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        JsonStreamContext holder = parser.getParsingContext();
        if (token == JsonToken.FIELD_NAME
            && (holder.getParent().inRoot()
                || (hasItems
                    && holder.getParent().inArray()
                    && holder.getNestingDepth() <= DEEPEST_ITEM))
            && !sent.has(parser.currentName())
            && complains(parser, reply)) {
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException | CharConversionException noJson) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** At a member's name. */
  private static boolean complains(JsonParser parser, WebReply reply) throws IOException {
    String name = parser.currentName();
    JsonToken token = parser.nextToken();
    if (token.isScalarValue()) {
      return Complaints.isOne(name, parser.getText())
          || (reply.status() == MULTI_STATUS
              && name.matches("(?i)status_?(code)?|code")
              && parser.getText().matches("[45]\\d\\d"));
    }
    return Complaints.isOne(name, Envelope.LIST) && complains(name, parser.readValueAsTree());
  }

  private static boolean complains(String name, JsonNode value) {
    return value.isContainerNode()
        ? value.valueStream().anyMatch(part -> complains(name, part))
        : Complaints.isOne(name, value.asText());
  }
}
