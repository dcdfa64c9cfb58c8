package io.clusterboost.jdbc.internal.dialect;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One part of a dotted name, as a user typed it. */
public record Identifier(String text, boolean quoted) {

    private static final Pattern PART =
            Pattern.compile("\\G\\s*+(?:\"((?:[^\"]|\"\")++)\"|`([^`]++)`|\\[([^]]++)]|([^.]++))\\s*+(?:\\.(?!$)|$)");

    /** The parts of the name; none if it is malformed. */
    public static List<Identifier> parse(String name) {
        List<Identifier> parts = new ArrayList<>();
        Matcher part = PART.matcher(name);
        int end = 0;
        while (part.find()) {
            end = part.end();
            if (part.group(4) != null) {
                parts.add(new Identifier(part.group(4).strip(), false));
            } else if (part.group(1) != null) {
                parts.add(new Identifier(part.group(1).replace("\"\"", "\""), true));
            } else {
                parts.add(new Identifier(part.group(part.group(2) != null ? 2 : 3), true));
            }
        }
        return end == name.length() ? parts : List.of();
    }

    /** The names that this could mean: its own spelling if that exists, else those in another letter case. */
    public List<String> among(Collection<String> names) {
        if (names.contains(text)) {
            return List.of(text);
        }
        return quoted
                ? List.of()
                : names.stream().filter(text::equalsIgnoreCase).toList();
    }
}
