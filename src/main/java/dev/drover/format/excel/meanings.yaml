ExcelOptions:
  about: The options for reading a workbook.
  sheet: Its name, its position from 1, or a pattern such as 2026-*. The first visible one if left out.
  range: The cells to read, such as A5:F15.
  fillMerged: Whether a cell that is merged downward counts for each of its rows.
ExcelOutput:
  about: The options for writing a workbook.
  sheet: The sheet's name.
  header: Whether the first row holds the fields' names.
