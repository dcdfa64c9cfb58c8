package io.clusterboost.readers.internal.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.Terms;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Lines whose fields are known by their places. */
public final class FixedWidthFormat extends LineFormat {

    /**
     * What a user said about the lines.
     *
     * @param trimmed whether the spaces at their ends do not count
     */
    public record Settings(
            FixedLayout rows,
            @Nullable FixedLayout header,
            @Nullable FixedLayout trailer,
            int skippedLines,
            boolean trimmed) {}

    private static final Punctuation PADDED = new Punctuation(' ', Punctuation.NO_QUOTE, true);

    private final Settings settings;

    public FixedWidthFormat(Settings settings) {
        Assert.notEmpty(settings.rows().names(), "The layout has no field that holds a value");
        this.settings = settings;
    }

    public Settings settings() {
        return settings;
    }

    @Override
    public String name() {
        return "fixed-width";
    }

    @Override
    public Terms terms() {
        return Terms.NONE.withFixed("the source's layout", settings.rows());
    }

    @Override
    public boolean agreesWith(FilePlan plan, boolean framed) {
        return super.agreesWith(plan, framed)
                && plan.layout().names().equals(settings.rows().names());
    }

    @Override
    public RecordParser parser(Layout layout, Charset charset, RecordFields into) {
        return new FixedWidthParser(settings.rows(), settings.trimmed(), charset, into);
    }

    @Override
    Punctuation punctuation() {
        return PADDED;
    }

    @Override
    int skippedLines() {
        return settings.skippedLines();
    }

    @Override
    boolean hasTag(String line, String tag) {
        return StringUtils.startsWithIgnoreCase(line, tag);
    }

    @Override
    String describeTag(String tag) {
        return " that begins with " + tag;
    }

    /** Such a record is often filled up to the width of the rows. */
    @Override
    Map<String, String> valuesOf(Line line, boolean trailer) {
        FixedLayout layout = trailer ? settings.trailer() : settings.header();
        Assert.state(
                layout != null,
                () -> "A frame needs the layout of its records. Set the "
                        + (trailer ? "trailerLayout." : "headerLayout."));

        boolean whole = characters(line.text()) >= layout.width() || (settings.trimmed() && line.hasLineEnd());
        RecordFields fields = new RecordFields(layout.names().size());
        parse(new FixedWidthParser(layout, whole, UTF_8, fields), fields, line.text());
        if (fields.flaw() != null) {
            throw new BadDataException(fields.flaw());
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String name : layout.names()) {
            if (fields.kind(values.size()) == RecordFields.MISSPELT) {
                throw new BadDataException("its " + name + " is not spelled as the layout says");
            }
            values.put(name, FrameRecords.valueOf(fields, values.size()));
        }
        return values;
    }

    @Override
    boolean isCutShort(Line last) {
        // MS-DOS ended a file with this character.
        return characters(last.text()) < settings.rows().width()
                && !(settings.trimmed() && last.hasLineEnd())
                && !last.text().equals("\u001a");
    }

    @Override
    String remedyForShortEnd(Line last) {
        String lengths = " The line has " + characters(last.text()) + " characters, and the layout "
                + settings.rows().width() + ".";
        if (last.text().getBytes(UTF_8).length == settings.rows().width()) {
            return lengths + " If its fields were padded by bytes, have the file written by characters.";
        }
        return lengths
                + (last.hasLineEnd() ? " If its lines only lack the spaces at their ends, set trimmedLines." : "");
    }

    @Override
    List<String> names(Content content, FilePlan plan, FileOptions options, Shape<?> shape) {
        return settings.rows().names();
    }

    private static int characters(String text) {
        return text.codePointCount(0, text.length());
    }
}
