package rivals;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.springframework.batch.item.ExecutionContext;
import org.springframework.batch.item.file.FlatFileItemReader;
import org.xml.sax.InputSource;
import org.xml.sax.XMLReader;

/** Makes the benchmark's workbook, and reads it with POI's own streaming classes alone. */
final class Workbooks {
  private Workbooks() {}

  /** Typed cells and shared strings, as Excel saves them. Gives the number of records. */
  static long fromCsv(Path csv) throws Exception {
    FlatFileItemReader<BatchLoader.Sale> sales = BatchLoader.reader(csv);
    sales.open(new ExecutionContext());
    try (SXSSFWorkbook workbook = new SXSSFWorkbook(null, 100, false, true);
        OutputStream out = Files.newOutputStream(Path.of(csv + ".xlsx"))) {
      Sheet sheet = workbook.createSheet();
      CellStyle date = workbook.createCellStyle();
      date.setDataFormat(workbook.createDataFormat().getFormat("yyyy-mm-dd"));
      Row header = sheet.createRow(0);
      for (var field : BatchLoader.Sale.class.getRecordComponents()) {
        header.createCell(header.getPhysicalNumberOfCells()).setCellValue(field.getName());
      }
      for (BatchLoader.Sale sale = sales.read(); sale != null; sale = sales.read()) {
        Row row = sheet.createRow(sheet.getLastRowNum() + 1);
        row.createCell(0).setCellValue((double) sale.id());
        row.createCell(1).setCellValue(sale.customer());
        row.createCell(2).setCellValue(sale.region());
        row.createCell(3).setCellValue(sale.sku());
        row.createCell(4).setCellValue((double) sale.qty());
        row.createCell(5).setCellValue(sale.price().doubleValue());
        row.createCell(6).setCellValue(sale.sold());
        row.getCell(6).setCellStyle(date);
        row.createCell(7).setCellValue(sale.note());
      }
      int records = sheet.getLastRowNum();
      workbook.write(out);
      return records;
    } finally {
      sales.close();
    }
  }

  static long countCells(Path file) throws Exception {
    AtomicLong cells = new AtomicLong();
    try (OPCPackage parts = OPCPackage.open(file.toFile(), PackageAccess.READ)) {
      XSSFReader workbook = new XSSFReader(parts);
      XMLReader xml = XMLHelper.newXMLReader();
      xml.setContentHandler(
          new XSSFSheetXMLHandler(
              workbook.getStylesTable(),
              new ReadOnlySharedStringsTable(parts),
              new XSSFSheetXMLHandler.SheetContentsHandler() {
                @Override
                public void startRow(int number) {}

                @Override
                public void endRow(int number) {}

                @Override
                public void cell(String reference, String text, XSSFComment comment) {
                  cells.incrementAndGet();
                }
              },
              false));
      try (InputStream sheet = workbook.getSheetsData().next()) {
        xml.parse(new InputSource(sheet));
      }
    }
    return cells.get();
  }
}
