package dev.drover.provider.rest;

import dev.drover.connection.web.Complaints;
import dev.drover.connection.web.WebReply;
import dev.drover.format.nested.Envelope;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a reply says about the pages after it, in the ways that servers commonly do.
 *
 * @param holder the dotted path of its records
 */
record PageSigns(WebReply reply, Envelope envelope, String holder) {
  /** A number, and where the reply has it. */
  record Total(String place, long number) {}

  // These are matched with paths in lower case, without _ and -.
  private static final Pattern FLAG =
      Pattern.compile(
          "(.*\\.)?(hasmore(pages|results|records)?|hasnext(page)?|more(records)?|istruncated|incompleteresults)");
  private static final Pattern LAST_FLAG = Pattern.compile("done|last|islast(page)?");
  private static final Pattern POINTER =
      Pattern.compile(
          "(.*\\.)?(next(page)?(url|uri|link|token|cursor|offset)?|nextrecordsurl|continuationtoken)(\\.(href|url|link|after))?");
  private static final String META = "((meta|metadata|pagination|paging|page|pageinfo|info)\\.)*+";
  private static final Pattern RECORDS =
      Pattern.compile(
          META
              + "(total(count|size|results|records|items|elements|entries|\\.value)?|(@odata\\.)?count|numfound|recordsfiltered)");
  private static final Pattern PAGES = Pattern.compile(META + "(totalpages|pagecount|lastpage)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  /** Where it says outright that more follows. */
  Optional<String> flag() {
    return member(
            (name, value) ->
                value.equals("true")
                    ? FLAG.matcher(name).matches()
                    : value.equals("false") && LAST_FLAG.matcher(name).matches())
        .map(PageSigns::placeOf);
  }

  /** Where it names a next page. Some servers do so on their last page too. */
  Optional<String> pointer() {
    return reply
        .nextLink()
        .map(link -> "its header Link")
        .or(() -> header("X-Next-Page").map(Total::place))
        .or(() -> Optional.of("its status").filter(place -> reply.status() == 206))
        .or(() -> member(PageSigns::isPointer).map(PageSigns::placeOf));
  }

  /** An offset that is no number is a cursor. */
  private static boolean isPointer(String name, String value) {
    return !value.matches("0|-1|false")
        && (POINTER.matcher(name).matches()
            || (name.equals("offset") && !NUMBER.matcher(value).matches()));
  }

  Optional<Total> records() {
    return header("X-Total-Count", "X-Total", "X-WP-Total", "Content-Range")
        .or(() -> total(RECORDS));
  }

  Optional<Total> pages() {
    return header("X-Total-Pages", "X-WP-TotalPages").or(() -> total(PAGES));
  }

  /** A range ends in its total, as in {@code 0-24/3573}. */
  private Optional<Total> header(String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                reply.headers().firstValue(name).stream()
                    .filter(value -> !value.startsWith("bytes"))
                    .map(value -> value.substring(value.indexOf('/') + 1).strip())
                    .filter(NUMBER.asMatchPredicate())
                    .map(value -> new Total("its header " + name, Long.parseLong(value))))
        .findFirst();
  }

  /** The greatest, since a count may be that of the page alone. */
  private Optional<Total> total(Pattern names) {
    return envelope
        .all(
            (path, value) ->
                names.matcher(plain(path)).matches() && NUMBER.matcher(value).matches())
        .map(found -> new Total(placeOf(found), Long.parseLong(found.getValue())))
        .max(Comparator.comparingLong(Total::number));
  }

  private Optional<Map.Entry<String, String>> member(BiPredicate<String, String> test) {
    return envelope.all((path, value) -> test.test(plain(path), value)).findFirst();
  }

  /** Where it reports a failure. */
  Optional<String> complaint() {
    // The status of what holds the records is likely that of an order or a job.
    return envelope
        .all(
            (path, value) ->
                Complaints.isOne(path, value)
                    || (!nearRecords(path).equalsIgnoreCase("status")
                        && Complaints.isOne(nearRecords(path), value)))
        .findFirst()
        .map(PageSigns::placeOf);
  }

  private String plain(String path) {
    return nearRecords(path).toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
  }

  /** Without the objects that hold the records too: beside data.items, data.total is a total. */
  private String nearRecords(String path) {
    return path.substring(StringUtils.getCommonPrefix(path, holder).lastIndexOf('.') + 1);
  }

  private static String placeOf(Map.Entry<String, String> member) {
    return "its member " + member.getKey();
  }
}
