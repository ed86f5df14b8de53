package dev.drover.trigger;

/** A request that can never work. It waits in the outbox as JSON. */
record DeadLetter(String request, String code, String reason) {}
