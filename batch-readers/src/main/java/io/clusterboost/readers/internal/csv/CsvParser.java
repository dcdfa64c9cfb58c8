package io.clusterboost.readers.internal.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.file.Layout;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Iterator;
import java.util.stream.IntStream;

/** Has FastCSV fill the fields, with no string made. */
final class CsvParser implements RecordParser {

    /** The parser must have a quote, and no field of decoded text begins with the second half of a surrogate pair. */
    private static final char NEVER_FIRST = Character.MIN_LOW_SURROGATE;

    private final Layout layout;
    private final Charset charset;
    private final RecordFields fields;
    private Iterator<RecordFields> records = Collections.emptyIterator();

    CsvParser(Layout layout, Charset charset, RecordFields fields) {
        this.layout = layout;
        this.charset = charset;
        this.fields = fields;
    }

    static CsvReader.CsvReaderBuilder builder(Punctuation marks) {
        return CsvReader.builder()
                .fieldSeparator(marks.separator())
                .quoteCharacter(marks.hasQuotes() ? marks.quote() : NEVER_FIRST)
                .trimWhitespacesAroundQuotes(marks.padded() && marks.hasQuotes())
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                // The limit on a row was enforced in planning.
                .maxBufferSize(Integer.MAX_VALUE);
    }

    @Override
    public void begin(byte[] block, int length) {
        Reader text = new InputStreamReader(new ByteArrayInputStream(block, 0, length), charset);
        records = builder(layout.dialect()).build(new Handler(), text).iterator();
    }

    @Override
    public boolean next() {
        do {
            if (!records.hasNext()) {
                return false;
            }
            records.next();
        } while (isBlank());
        fields.fillUp(layout, layout.names().size());
        return true;
    }

    @Override
    public boolean hasTag(String tag) {
        return fields.text(0).strip().equalsIgnoreCase(tag);
    }

    /** Quotes around nothing are a value, in a row that is as wide as the header. */
    private boolean isBlank() {
        return fields.blankFrom(0)
                && fields.count() == fields.kept()
                && !(fields.count() >= layout.width()
                        && IntStream.range(0, layout.width()).anyMatch(fields::quoted));
    }

    private final class Handler extends CsvCallbackHandler<RecordFields> {

        @Override
        protected void beginRecord(long startingLine) {
            fields.beginRecord(startingLine);
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
            fields.addField(buffer, offset, length, inQuotes);
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {
            throw new IllegalStateException("The parser is not asked for comments");
        }

        @Override
        protected void setEmpty() {
            fields.beginRecord(0);
        }

        @Override
        protected RecordType getRecordType() {
            return fields.count() == 0 ? RecordType.EMPTY : RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return fields.count();
        }

        @Override
        protected RecordFields buildRecord() {
            return fields;
        }
    }
}
