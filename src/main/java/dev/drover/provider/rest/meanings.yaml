Paging:
  about: One way from a page to the next.
  next: The dotted path of the link to the next page, in a reply.
  cursor: The dotted path of the cursor, in a reply.
  parameter: The query parameter that the cursor is sent in.
  page: The query parameter for the page's number, from 1.
  offset: The query parameter for the number of records so far.
  firstOnly: Reads only the first page, though the reply says that there are more.
  ignoreTotal: Takes fewer records or pages than the total that the replies state.
