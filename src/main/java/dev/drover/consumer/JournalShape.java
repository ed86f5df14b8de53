package dev.drover.consumer;

import java.util.List;

/**
 * How to read the changes of one consumer: the object, its fields, and those that identify a row.
 */
public record JournalShape(String object, List<String> fields, List<String> key) {}
