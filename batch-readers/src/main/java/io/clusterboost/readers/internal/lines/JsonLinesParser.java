package io.clusterboost.readers.internal.lines;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.io.SerializedString;

/**
 * Has Jackson read the object on each line. One parser runs through a block, as one for each line would cost a quarter
 * of the time. It is trusted where an object ends with its line; any other line is parsed again by itself.
 */
final class JsonLinesParser implements RecordParser {

    static final String MALFORMED = "the line is not valid JSON";

    /** Keys that come from the data could otherwise fill the heap. */
    private static final int MOST_REMEMBERED = 2 * JsonKeys.MOST;

    /** The field of a key, or -1. A key in another spelling than the field's own gives way to that one. */
    private record Place(SerializedString key, int field, boolean exact) {}

    private final List<String> names;
    private final List<String> nameKeys;
    private final Consumer<String> onOtherKey;
    private final Map<String, Place> places = new HashMap<>();
    private final @Nullable Place[] filled;
    private final @Nullable Place[] lastOrder = new Place[MOST_REMEMBERED];
    private final TextLines lines;
    private final RecordFields fields;
    private @Nullable JsonParser running;
    private int runningFrom;

    /** The consumer hears at least once of each key that is not among the names. */
    JsonLinesParser(List<String> names, Charset charset, RecordFields fields, Consumer<String> onOtherKey) {
        this.names = names;
        this.nameKeys = names.stream().map(ColumnNames::key).toList();
        this.onOtherKey = onOtherKey;
        this.filled = new Place[names.size()];
        this.lines = new TextLines(charset);
        this.fields = fields;
    }

    @Override
    public void begin(byte[] block, int length) {
        stop();
        lines.begin(block, length);
    }

    @Override
    public boolean next() {
        while (lines.next()) {
            int from = lines.firstFilled();
            if (from < lines.to()) {
                int to = lines.endOfFilled();
                if (!readInRun(from, to)) {
                    stop();
                    readAlone(from, to);
                }
                return true;
            }
        }
        stop();
        return false;
    }

    @Override
    public boolean hasTag(String tag) {
        return JsonValues.hasFirstValue(lines.line(), tag);
    }

    private boolean readInRun(int from, int to) {
        if (running == null) {
            running = JsonValues.parser(lines.chars(), from, lines.blockLength());
            runningFrom = from;
        }
        try {
            return read(running, runningFrom) == null
                    && runningFrom + running.currentLocation().getCharOffset() == to;
        } catch (JacksonException malformed) {
            return false;
        }
    }

    /** Jackson's own messages are not passed on, since they quote the data. */
    private void readAlone(int from, int to) {
        String flaw;
        JsonParser alone = JsonValues.parser(lines.chars(), from, to);
        try (alone) {
            flaw = read(alone, from);
            if (flaw == null && from + alone.currentLocation().getCharOffset() < to) {
                flaw = "the line goes on after its object";
            }
        } catch (StreamConstraintsException beyond) {
            flaw = "the object is nested more than " + JsonValues.MOST_DEPTH + " deep";
        } catch (JacksonException malformed) {
            long at = malformed.getLocation() == null
                    ? 0
                    : malformed.getLocation().getCharOffset();
            flaw = MALFORMED + " near character " + (from - lines.from() + at + 1);
        }
        if (flaw != null) {
            fields.refuse(flaw, lines.chars(), lines.from(), lines.to());
        }
    }

    /** Gives the flaw of well-formed JSON that is no row. The parser's offsets begin at the base. */
    private @Nullable String read(JsonParser parser, int base) {
        fields.beginRecord(lines.number(), filled.length);
        Arrays.fill(filled, null);
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            return "the line is not a JSON object";
        }
        Place place;
        for (int index = 0; (place = nextKey(parser, index)) != null; index++) {
            JsonToken token = parser.nextToken();
            Place earlier = place.field() < 0 ? null : filled[place.field()];
            if (earlier != null && earlier.exact() == place.exact()) {
                return "the object has " + BadValueException.show(place.key().getValue()) + " twice";
            }
            if (place.field() < 0 || (earlier != null && earlier.exact())) {
                parser.skipChildren();
            } else {
                filled[place.field()] = place;
                set(place.field(), token, parser, base);
            }
        }
        return null;
    }

    /** Null at the end of the object. Lines mostly repeat their keys, and Jackson matches a known one with no look-up. */
    private @Nullable Place nextKey(JsonParser parser, int index) {
        int slot = Math.min(index, lastOrder.length - 1);
        Place expected = lastOrder[slot];
        if (expected == null) {
            parser.nextName();
        } else if (parser.nextName(expected.key())) {
            return expected;
        }
        if (parser.currentToken() != JsonToken.PROPERTY_NAME) {
            return null;
        }
        Place place = places.get(parser.currentName());
        lastOrder[slot] = place != null ? place : find(parser.currentName());
        return lastOrder[slot];
    }

    private void set(int field, JsonToken token, JsonParser parser, int base) {
        if (token.isStructStart()) {
            int start = (int) parser.currentLocation().getCharOffset() - 1;
            parser.skipChildren();
            int length = (int) parser.currentLocation().getCharOffset() - start;
            fields.set(field, lines.chars(), base + start, length, RecordFields.LITERAL);
        } else if (token == JsonToken.VALUE_NULL) {
            fields.set(field, lines.chars(), 0, 0, RecordFields.NULL);
        } else {
            fields.set(
                    field,
                    parser.getStringCharacters(),
                    parser.getStringOffset(),
                    parser.getStringLength(),
                    token == JsonToken.VALUE_STRING ? RecordFields.QUOTED : RecordFields.LITERAL);
        }
    }

    private Place find(String key) {
        int exact = names.indexOf(key);
        Place place = new Place(
                new SerializedString(key), exact >= 0 ? exact : nameKeys.indexOf(ColumnNames.key(key)), exact >= 0);
        if (exact < 0) {
            onOtherKey.accept(key);
        }
        if (places.size() < MOST_REMEMBERED) {
            places.put(key, place);
        }
        return place;
    }

    private void stop() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
