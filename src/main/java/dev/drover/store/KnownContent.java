package dev.drover.store;

/** Lets a store pass over files without fetching them, where its server tags their content. */
public interface KnownContent {
  KnownContent NONE = (name, tag) -> false;

  boolean has(String name, String tag);
}
