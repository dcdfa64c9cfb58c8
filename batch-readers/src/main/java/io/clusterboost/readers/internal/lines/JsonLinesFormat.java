package io.clusterboost.readers.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.FilePlan;
import io.clusterboost.readers.internal.file.FrameRecords;
import io.clusterboost.readers.internal.file.Layout;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.core.ResolvableType;

/** Lines that each hold one JSON object. */
public final class JsonLinesFormat extends LineFormat {

    /** With the comma, {@code "1.234"} in a string has a decimal point, as between commas. */
    private static final Punctuation NONE = new Punctuation(',', Punctuation.NO_QUOTE, false);

    private final Class<?> itemType;

    public JsonLinesFormat(Class<?> itemType) {
        this.itemType = itemType;
    }

    @Override
    public String name() {
        return "jsonl";
    }

    @Override
    public Terms terms() {
        return Terms.NONE.withFixed("the source's format", name());
    }

    @Override
    public RecordParser parser(Layout layout, Charset charset, RecordFields into) {
        return new JsonLinesParser(layout.names(), charset, into, key -> {});
    }

    @Override
    public Class<?> untypedValue() {
        return Object.class;
    }

    /** Any other column of text takes nested JSON as it is written. */
    @Override
    public Optional<Reading> ownReading(Column target) {
        if (target.holdsJson()) {
            return Optional.of(new Reading(text -> JsonValues.quoted((String) text), Conversions.NONE));
        }
        if (target.type() != Object.class
                && Conversions.find(String.class, target.type()).isPresent()) {
            return Optional.empty();
        }
        ResolvableType type = JsonValues.typeOf(itemType, target);
        return Optional.of(new Reading(
                Conversions.between(Object.class, target.type()), text -> JsonValues.read((String) text, type)));
    }

    @Override
    Punctuation punctuation() {
        return NONE;
    }

    @Override
    int skippedLines() {
        return 0;
    }

    @Override
    void requireKind(String file, String firstLine) {
        if (firstLine.strip().startsWith("[") || firstLine.strip().equals("{")) {
            throw new BadDataException(
                    file + " is not JSON Lines, which has one whole object on each line and no array around them.");
        }
    }

    @Override
    boolean hasTag(String line, String tag) {
        return JsonValues.hasFirstValue(line, tag);
    }

    @Override
    String describeTag(String tag) {
        return " whose first value is " + tag;
    }

    @Override
    Map<String, String> valuesOf(Line line, boolean trailer) {
        List<String> keys = new ArrayList<>();
        fieldsOf(line, List.of(), keys::add);
        List<String> names = keys.stream().distinct().toList();
        RecordFields fields = fieldsOf(line, names, key -> {});
        if (fields.flaw() != null) {
            throw new BadDataException(fields.flaw());
        }
        Map<String, String> values = new LinkedHashMap<>();
        names.forEach(name -> values.put(name, FrameRecords.valueOf(fields, values.size())));
        return values;
    }

    /** A broken line with its line end was written so, and is a bad row like any other. */
    @Override
    boolean isCutShort(Line last) {
        return !last.hasLineEnd()
                && last.text().strip().startsWith("{")
                && String.valueOf(fieldsOf(last, List.of(), key -> {}).flaw()).startsWith(JsonLinesParser.MALFORMED);
    }

    @Override
    List<String> names(Content content, FilePlan plan, FileOptions options, Shape<?> shape) {
        return new JsonKeys(content, plan, options.ignored, shape).find();
    }

    private static RecordFields fieldsOf(Line line, List<String> names, Consumer<String> onOtherKey) {
        RecordFields fields = new RecordFields(names.size() + 1);
        return parse(new JsonLinesParser(names, UTF_8, fields, onOtherKey), fields, line.text());
    }
}
