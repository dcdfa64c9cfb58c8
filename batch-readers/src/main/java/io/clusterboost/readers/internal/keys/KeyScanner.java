package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.blocks.RecordScanner;
import io.clusterboost.readers.internal.csv.CsvFormat;
import io.clusterboost.readers.internal.file.FieldReader;
import io.clusterboost.readers.internal.file.FileRows;
import io.clusterboost.readers.internal.file.PlannedFile;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.Records;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows a visitor the fingerprint of each record's key. Workers wait for this, so it cuts the key's fields out of the
 * bytes and parses no others. Planning has found the quotes sound. Not thread-safe.
 */
final class KeyScanner {

    interface Visitor {
        /** False ends the scan. */
        boolean accepts(long fingerprint);
    }

    private static final int MOST_DIGITS = 18;

    private final PlannedFile file;
    private final Punctuation dialect;
    private final long trailerLine;
    private final List<KeyColumn> key;
    private final Visitor visitor;
    private final FieldReader[] readers;
    private final @Nullable Object[] values;

    /** For each field up to the key's last, whether it is one of the key's. */
    private final boolean[] wanted;

    /** Whether the key is a whole number in the first field, which is its own fingerprint. */
    private final boolean leadsWithNumber;

    private final RecordFields fields;
    private char[] chars = new char[64];
    private byte[] bytes = new byte[0];
    private int start;
    private long line;
    private @Nullable String doubt;

    KeyScanner(PlannedFile file, List<KeyColumn> key, Visitor visitor) {
        this.file = file;
        this.dialect = file.plan().layout().dialect();
        this.trailerLine = file.plan().ends().trailerLine();
        this.key = key;
        this.visitor = visitor;
        this.readers = key.stream()
                .map(column -> FieldReader.unchecked(
                        file, file.columns().slotOf(column.name()).orElseThrow()))
                .toArray(FieldReader[]::new);
        this.values = new Object[readers.length];
        this.wanted = new boolean
                [Stream.of(readers).mapToInt(FieldReader::field).max().orElseThrow() + 1];
        Stream.of(readers).forEach(reader -> wanted[reader.field()] = true);
        this.fields = new RecordFields(wanted.length);
        this.leadsWithNumber = key.size() == 1
                && wanted.length == 1
                && readers[0].readsWholeNumbers()
                && key.get(0).equality().isOfWholeNumbers();
    }

    /** Why the keys may not be distinct, if the scan ended early. */
    Optional<String> scan(List<Block> blocks) {
        if (!(file.columns().options().format instanceof CsvFormat)) {
            return parse(blocks);
        }
        RecordScanner scanner = new RecordScanner(dialect);
        try (Records records = file.records()) {
            for (int index = 0; index < blocks.size() && doubt == null; index++) {
                Block block = blocks.get(index);
                bytes = records.load(block);
                start = 0;
                line = block.firstLine();
                scanner.scan(bytes, block.length(), (end, lines) -> record(end, block.firstLine() + lines));
                record(block.length(), 0);
            }
        }
        return Optional.ofNullable(doubt);
    }

    /** Only CSV has fields that can be cut out of the bytes. */
    private Optional<String> parse(List<Block> blocks) {
        try (Records records = file.records()) {
            records.keepTo(blocks);
            while (doubt == null && records.next()) {
                line = records.line();
                if (file.columns().fits(records.fields()) && read(records.fields())) {
                    showKey();
                }
            }
        }
        return Optional.ofNullable(doubt);
    }

    private void record(int end, long nextLine) {
        if (doubt == null && line != trailerLine) {
            long number = leadsWithNumber ? leadingNumber(end) : -1;
            if (number >= 0) {
                show(number);
            } else if (cut(end) && read(fields)) {
                showKey();
            }
        }
        start = end;
        line = nextLine;
    }

    private void showKey() {
        OptionalLong fingerprint = KeyColumn.fingerprint(key, values);
        if (fingerprint.isPresent()) {
            show(fingerprint.getAsLong());
        } else {
            doubt = "only the database can compare the " + Distinction.names(key) + " of " + FileRows.place(file, line);
        }
    }

    private void show(long fingerprint) {
        if (!visitor.accepts(fingerprint)) {
            doubt = "another line has the same " + Distinction.names(key) + " as " + FileRows.place(file, line);
        }
    }

    /** The first field if it is nothing but digits, and else -1. */
    private long leadingNumber(int end) {
        long number = 0;
        int at = start;
        for (int limit = Math.min(end, start + MOST_DIGITS); at < limit && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            number = number * 10 + (bytes[at] - '0');
        }
        return at > start && at < end && bytes[at] == dialect.separator() ? number : -1;
    }

    /** False if the record has no key that could meet another: it is bad, or the key is left to the database. */
    private boolean read(RecordFields record) {
        for (int at = 0; at < readers.length; at++) {
            Object value;
            try {
                value = readers[at].read(record);
            } catch (BadValueException bad) {
                return false;
            }
            values[at] = value == null ? null : key.get(at).fitting().apply(value);
            if (values[at] == null && (value != null || key.get(at).nullIsDistinct())) {
                return false;
            }
        }
        return true;
    }

    /** False if the record is blank, or ends before the key does. */
    private boolean cut(int end) {
        int limit = end;
        while (limit > start && (bytes[limit - 1] == '\n' || bytes[limit - 1] == '\r')) {
            limit--;
        }
        fields.beginRecord(line);
        for (int at = start; at <= limit && fields.count() < wanted.length; at++) {
            int from = at;
            while (dialect.padded() && at < limit && isPadding(bytes[at])) {
                at++;
            }
            boolean quoted = dialect.hasQuotes() && at < limit && bytes[at] == dialect.quote();
            if (quoted) {
                from = at + 1;
                at = closingQuote(from, limit);
                add(from, at, true);
            }
            while (at < limit && bytes[at] != dialect.separator()) {
                at++;
            }
            if (!quoted) {
                add(from, at, false);
            }
        }
        fields.fillUp(file.plan().layout(), wanted.length);
        return limit > start && fields.count() == wanted.length;
    }

    private boolean isPadding(byte next) {
        return next >= 0 && next <= ' ' && next != dialect.separator();
    }

    private int closingQuote(int from, int limit) {
        int at = from;
        while (at < limit && (bytes[at] != dialect.quote() || (at + 1 < limit && bytes[at + 1] == dialect.quote()))) {
            at += bytes[at] == dialect.quote() ? 2 : 1;
        }
        return at;
    }

    private void add(int from, int to, boolean quoted) {
        int length = wanted[fields.count()] ? to - from : 0;
        chars = chars.length < length ? new char[2 * length] : chars;
        for (int at = 0; at < length; at++) {
            byte next = bytes[from + at];
            if (next < 0 || (quoted && next == dialect.quote())) {
                String quote = String.valueOf(dialect.quote());
                String text = new String(bytes, from, length, file.charset());
                text = quoted ? text.replace(quote + quote, quote) : text;
                fields.addField(text.toCharArray(), 0, text.length(), quoted);
                return;
            }
            chars[at] = (char) next;
        }
        fields.addField(chars, 0, length, quoted);
    }
}
