package dev.drover.provider;

/**
 * How well a row names the columns that are asked for.
 *
 * @param byPlace those asked for as {@code FIELD<n>}. Any row that is wide enough has them, or a
 *     record of numbers would beat its header
 */
record Naming(long byText, long byPlace) {
  static final Naming NONE = new Naming(0, 0);

  boolean beats(Naming other) {
    return byText != other.byText ? byText > other.byText : byPlace > other.byPlace;
  }
}
