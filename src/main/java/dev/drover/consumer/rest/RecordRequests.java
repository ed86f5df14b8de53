package dev.drover.consumer.rest;

import dev.drover.connection.web.BaseUrl;
import dev.drover.connection.web.WebRequest;
import dev.drover.format.nested.JsonText;
import dev.drover.format.nested.Members;
import dev.drover.plan.Parameters;
import dev.drover.plan.request.Request;
import dev.drover.plan.request.RequestFiller;
import dev.drover.record.BadValue;
import dev.drover.record.Fields;
import dev.drover.step.sink.Entry;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the request that carries one record as an object, or a batch of them as an array. */
record RecordRequests(Request request, Fields fields, Parameters parameters, boolean isBatched) {
  /** Throws {@link BadValue} for a value of the first that cannot stand in the request. */
  WebRequest of(List<Entry> entries, BaseUrl base, String key) {
    WebRequest filled =
        new RequestFiller(
                request,
                name -> fields.has(name) ? valueOf(name, entries.get(0)) : parameters.valueOf(name))
            .fill(base, "POST");
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Idempotency-Key", key);
    headers.putAll(filled.headers());
    List<Members> objects = entries.stream().map(this::objectOf).toList();
    return new WebRequest(
        filled.method(), filled.uri(), headers, JsonText.of(isBatched ? objects : objects.get(0)));
  }

  /** Without a part of its address, a change would be about other records, or all of them. */
  private @Nullable Object valueOf(String name, Entry entry) {
    Object value = entry.values()[fields.indexOf(name)];
    if (value == null
        && request.method() != null
        && !request.method().equalsIgnoreCase("POST")
        && Request.namesIn(String.valueOf(request.query())).stream()
            .anyMatch(name::equalsIgnoreCase)) {
      throw BadValue.of(
          "", "cannot stand for ${%s} in the request's query. Give it a value.".formatted(name));
    }
    return value;
  }

  private Members objectOf(Entry entry) {
    Members object = new Members();
    for (int position = 0; position < fields.size(); position++) {
      object.values().put(fields.get(position).id(), entry.values()[position]);
    }
    return object;
  }
}
