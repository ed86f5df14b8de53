package dev.drover.format;

import java.util.Locale;

/** What a file's extension says it is. */
public enum FileFormat {
  TEXT,
  XLSX,
  XLS;

  public static FileFormat of(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    if (name.endsWith(".xlsx")) {
      return XLSX;
    }
    return name.endsWith(".xls") ? XLS : TEXT;
  }
}
