Heading:
  kind: The kind of object.
  id: Up to 60 Latin letters, digits and _, starting with a letter.
  name: A name for people.
  note: Anything worth knowing about it.
  folder: Its place in the tree, such as finance/rates.
FieldDefinition:
  about: A typed position in a record.
  id: FIELD<n> if left out.
  name: The header that a written file shows. The identifier if left out.
  type: What it holds.
  length: The characters of a string (255 if left out), or all digits of a real.
  decimals: A real's digits after the point. Further ones are rounded half up.
  required: Whether a record without a value here is bad.
  formula: {formula: Computes the value. It sees the fields listed before this one.}
  column: In a provider, the header text or the position from 1. In a table that is made in another database, the column's name. The identifier if left out.
