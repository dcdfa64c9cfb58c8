package io.clusterboost.writers.internal.export;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.FileExport;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.values.ColumnConversion;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.SerializableString;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** The bytes of a JSON Lines export. */
public final class JsonLines implements ExportFormat {

    /** As the readers have it. */
    private static final int MOST_DEPTH = 100;

    private static final int ROW_BYTES = 128;

    private static final JsonFactory JSON = JsonFactory.builder()
            .rootValueSeparator((String) null)
            .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(MOST_DEPTH).build())
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_DEPTH - 1)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final ExportOptions options;

    /** Null where each map is written with the keys that it has. */
    private final @Nullable ExportColumns columns;

    public JsonLines(ExportOptions options) {
        this.options = options;
        this.columns =
                options.lacksColumns() ? null : new ExportColumns(options.type, options.columns, options.target.name());
        for (String name : options.jsonColumns) {
            if (columns != null && ColumnNames.indexOf(name, columns.names()) < 0) {
                throw new BadDataException(
                        "The setting json names " + name + ", which is not among " + columns.names() + ".");
            }
        }
    }

    @Override
    public Terms terms() {
        return Terms.NONE
                .withFixed(Destination.COLUMNS, columns == null ? null : columns.names())
                .withFixed("the file's format", List.of("jsonl", options.jsonColumns))
                .withFixed("the file's line ends", options.crlf);
    }

    @Override
    public byte[] header() {
        return options.headerRecord == null ? new byte[0] : record(options.headerRecord);
    }

    @Override
    public byte[] trailer(FileExport.Summary summary) {
        return options.trailer == null ? new byte[0] : record(options.trailer.apply(summary));
    }

    private byte[] record(Object values) {
        ExportOptions own = new ExportOptions(options.target, values.getClass());
        own.crlf = options.crlf;
        return new JsonLines(own).rows(List.of(values));
    }

    @Override
    public byte[] rows(List<?> items) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(ROW_BYTES * items.size());
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            Keys keys = null;
            for (int index = 0; index < items.size(); index++) {
                Object item = items.get(index);
                List<String> names = columns != null ? columns.names() : namesOf((Map<?, ?>) item);
                keys = keys != null && keys.names.equals(names) ? keys : new Keys(names, item);
                row(item, index, keys, out);
            }
        }
        return bytes.toByteArray();
    }

    private static List<String> namesOf(Map<?, ?> map) {
        return map instanceof RowMap row
                ? row.names()
                : map.keySet().stream().map(String::valueOf).toList();
    }

    private void row(Object item, int index, Keys keys, JsonGenerator out) {
        Iterator<?> ofMap = columns == null ? ((Map<?, ?>) item).values().iterator() : Collections.emptyIterator();
        out.writeStartObject();
        for (int column = 0; column < keys.encoded.length; column++) {
            Object value = columns == null ? ofMap.next() : columns.value(item, column);
            out.writeName(keys.encoded[column]);
            try {
                if (keys.holdsJson[column] && value instanceof String text) {
                    out.writeRawValue(onOneLine(text));
                } else {
                    write(value, out);
                }
            } catch (BadValueException misfit) {
                throw BadItemException.of(index, keys.names.get(column), misfit, misfit);
            } catch (StreamConstraintsException beyond) {
                String problem =
                        "column " + keys.names.get(column) + ": the row is nested more than " + MOST_DEPTH + " deep";
                throw new BadItemException(index, problem, problem, null);
            }
        }
        out.writeEndObject();
        out.writeRaw(options.lineEnd());
    }

    private static void write(@Nullable Object value, JsonGenerator out) {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(ColumnConversion.requireWellFormed(text));
        } else if (value instanceof Long || value instanceof Integer) {
            out.writeNumber(((Number) value).longValue());
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof Number number
                && (number instanceof BigDecimal
                        || number instanceof BigInteger
                        || Double.isFinite(number.doubleValue()))) {
            out.writeNumber(ExportColumns.text(number));
        } else if (value instanceof TemporalAccessor || value instanceof byte[]) {
            out.writeString(ExportColumns.text(value));
        } else {
            writeOther(value, out);
        }
    }

    private static void writeOther(Object value, JsonGenerator out) {
        if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            map.forEach(
                    (key, each) -> write(each, out.writeName(ColumnConversion.requireWellFormed(String.valueOf(key)))));
            out.writeEndObject();
        } else if (value instanceof Collection<?> || value.getClass().isArray()) {
            out.writeStartArray();
            for (Object each : value instanceof Collection<?> all ? all.toArray() : ObjectUtils.toObjectArray(value)) {
                write(each, out);
            }
            out.writeEndArray();
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null), out);
        } else if (Conversions.find(value.getClass(), String.class).isPresent()
                || value.getClass().getName().startsWith("java.")) {
            // One of the JDK's that has no spelling is refused here, and not taken apart as a bean.
            write(ExportColumns.text(value), out);
        } else {
            out.writeStartObject();
            Getters.of(value.getClass()).forEach(getter -> write(getter.from(value), out.writeName(getter.name())));
            out.writeEndObject();
        }
    }

    /** Anything but one JSON value could add keys or rows to the file. In one, a line end is only white space. */
    private static String onOneLine(String json) {
        try (JsonParser parser =
                JSON.createParser(ObjectReadContext.empty(), ColumnConversion.requireWellFormed(json))) {
            if (parser.nextToken() != null && parser.skipChildren().nextToken() == null) {
                return json.replace('\n', ' ').replace('\r', ' ');
            }
        } catch (StreamConstraintsException beyond) {
            throw beyond;
        } catch (JacksonException malformed) {
            // Its message quotes the value.
        }
        throw new BadValueException(json, "is not one JSON value");
    }

    /** The keys of rows that are alike. */
    private final class Keys {

        private final List<String> names;
        private final SerializableString[] encoded;
        private final boolean[] holdsJson;

        Keys(List<String> names, Object first) {
            this.names = names;
            this.encoded = names.stream().map(SerializedString::new).toArray(SerializableString[]::new);
            this.holdsJson = new boolean[names.size()];
            Stream.concat(
                            options.jsonColumns.stream(),
                            first instanceof RowMap row ? row.jsonColumns().stream() : Stream.empty())
                    .mapToInt(name -> ColumnNames.indexOf(name, names))
                    .filter(column -> column >= 0)
                    .forEach(column -> holdsJson[column] = true);
        }
    }
}
