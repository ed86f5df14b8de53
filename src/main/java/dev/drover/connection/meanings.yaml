Access:
  url: "What it leads to: jdbc: for MariaDB, MySQL or PostgreSQL; sftp:; s3:; https: or http:; smtp: or smtps:."
  user: Who signs in. For S3, the access key.
  password: The secret whose value is in the variable DROVER_SECRET_<NAME>.
  privateKey: For SFTP, the secret that holds the user's key. The password then unlocks it.
  hostKey: "For SFTP, the fingerprint of the server's key, as SHA256:…"
  region: For S3, the bucket's region.
  endpoint: For S3, the URL of a server other than Amazon's.
  token: For HTTP, a secret that is sent as a bearer token.
  oauth2: For HTTP, where to get a token.
  headers: For HTTP, the headers of every request. A value may be a secret.
  from: For mail, the sender's address.
OAuth2:
  about: Sign-in by OAuth's client credentials.
  tokenUrl: The address that gives tokens.
  clientId: The client's identifier.
  clientSecret: The secret that the client signs in with.
  scope: What to ask for, with spaces between several.
