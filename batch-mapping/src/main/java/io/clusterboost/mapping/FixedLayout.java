package io.clusterboost.mapping;

import io.clusterboost.mapping.internal.text.FixedField;
import io.clusterboost.mapping.internal.text.FixedField.Kind;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/**
 * The fields of a line in a fixed-width file, from left to right. One layout serves both reading and writing. A width
 * counts characters, and a field of spaces is null. Immutable: each field gives a new layout.
 */
public final class FixedLayout {

    private final List<FixedField> fields;

    public FixedLayout() {
        this(List.of());
    }

    private FixedLayout(List<FixedField> fields) {
        this.fields = fields;
    }

    /** Any value, with spaces after it. */
    public FixedLayout text(String name, int width) {
        return with(Kind.TEXT, name, width, 0, "");
    }

    /** Any value, with spaces before it, as in {@code "  -12.50"}. */
    public FixedLayout number(String name, int width) {
        return with(Kind.NUMBER, name, width, 0, "");
    }

    /** A whole number with zeros before it, as in {@code 00042} or {@code -0042}. */
    public FixedLayout digits(String name, int width) {
        return digits(name, width, 0);
    }

    /** A number whose last digits are its decimal places, so that with two of them {@code 001250} is 12.50. */
    public FixedLayout digits(String name, int width, int decimals) {
        Assert.isTrue(
                decimals >= 0 && decimals <= width, () -> "The decimal places of " + name + " do not fit its width");
        return with(Kind.DIGITS, name, width, decimals, "");
    }

    /**
     * A date as wide as its pattern, which has {@code yyyy}, {@code MM} and {@code dd}, perhaps {@code HH}, {@code mm}
     * and {@code ss}, and any signs between them.
     */
    public FixedLayout date(String name, String pattern) {
        Assert.isTrue(
                FixedField.isDatePattern(pattern),
                () -> "The pattern of " + name
                        + " needs yyyy, MM and dd, and may have HH, mm, ss and signs. For any other, use text and a dateFormat.");
        return with(Kind.DATE, name, pattern.length(), 0, pattern);
    }

    /** A text that every line has here, such as the type of its record. A line that lacks it is a bad row. */
    public FixedLayout constant(String text) {
        return with(Kind.CONSTANT, "", text.codePointCount(0, text.length()), 0, text);
    }

    /** Characters that are not read, and are written as spaces. */
    public FixedLayout skip(int width) {
        return with(Kind.SKIPPED, "", width, 0, "");
    }

    /** The characters in a line. */
    public int width() {
        return fields.stream().mapToInt(FixedField::width).sum();
    }

    /** The names of the fields that hold values, in order. */
    public List<String> names() {
        return fields.stream()
                .filter(FixedField::holdsValue)
                .map(FixedField::name)
                .toList();
    }

    public List<FixedField> fields() {
        return fields;
    }

    /** The same in every JVM, as it is among the terms of a run. */
    @Override
    public String toString() {
        return fields.stream()
                .map(field -> List.of(field.kind(), field.name(), field.width(), field.decimals(), field.spelling()))
                .toList()
                .toString();
    }

    private FixedLayout with(Kind kind, String name, int width, int decimals, String spelling) {
        FixedField field = new FixedField(kind, name, width, decimals, spelling);
        Assert.isTrue(width > 0, () -> "Field " + (fields.size() + 1) + " of the layout must be at least 1 wide");
        Assert.isTrue(
                !field.holdsValue() || (!name.isBlank() && !names().contains(name)),
                () -> "Field " + (fields.size() + 1) + " of the layout needs a name of its own");
        return new FixedLayout(Stream.concat(fields.stream(), Stream.of(field)).toList());
    }
}
