package io.clusterboost.mapping;

import java.util.List;
import java.util.stream.Collectors;

/** One value does not fit. Whoever catches this knows the column and the place, and adds them. */
public final class BadValueException extends BadDataException {

    private static final long serialVersionUID = 1L;
    private static final int LONGEST_SHOWN = 60;

    private final String problem;

    /** @param problem the rest of a sentence that begins with the value, such as {@code is not a number} */
    public BadValueException(Object value, String problem) {
        super(show(value) + " " + problem);
        this.problem = problem;
    }

    /** What is wrong, without the value, which may be a secret. */
    public String problem() {
        return problem;
    }

    /** A value as messages show it: quoted, short and on one line. */
    public static String show(Object value) {
        String text = value instanceof byte[] bytes ? bytes.length + " bytes" : value.toString();
        String cut = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return "'" + cut.replace("\n", "\\n").replace("\r", "\\r").replaceAll("[\\p{Cc}\\p{Cs}]", "?") + "'";
    }

    /** Several values as messages show them. */
    public static String showAll(List<String> values) {
        return values.stream().limit(LONGEST_SHOWN).map(BadValueException::show).collect(Collectors.joining(", "))
                + (values.size() > LONGEST_SHOWN ? ", ..." : "");
    }
}
