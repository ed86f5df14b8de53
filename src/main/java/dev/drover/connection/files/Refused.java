package dev.drover.connection.files;

import java.io.IOException;

/** A server's answer that trying again would not change. Its message is a clause. */
public final class Refused extends IOException {
  public Refused(String why) {
    super(why);
  }
}
