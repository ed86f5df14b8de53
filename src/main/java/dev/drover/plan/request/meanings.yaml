Request:
  about: A call of the connection's HTTP server. In each text, ${name} stands for a value.
  path: Under the connection's url.
  method: GET for a provider and POST for a consumer, if left out.
  query: Names with values, or lists of values.
  headers: Names with values.
  body: What a provider sends, as JSON or as a text.
