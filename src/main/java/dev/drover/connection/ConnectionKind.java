package dev.drover.connection;

/** What a connection leads to. */
public enum ConnectionKind {
  DATABASE("a database"),
  FILES("an SFTP server or S3 bucket"),
  WEB("an HTTP server"),
  MAIL("a mail server");

  private final String label;

  ConnectionKind(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
