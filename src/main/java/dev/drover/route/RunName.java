package dev.drover.route;

/** The run that routes belong to. */
public record RunName(String task, String id) {}
