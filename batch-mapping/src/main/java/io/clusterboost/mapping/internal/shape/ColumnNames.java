package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.BadDataException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Decides which names mean the same column: {@code created_date}, {@code createdDate}, {@code Created Date}.
 */
public final class ColumnNames {

    private ColumnNames() {}

    /** What is left of a name without case, spacing and the marks that join words. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        Normalizer.normalize(name, Normalizer.Form.NFKC)
                .codePoints()
                .filter(c -> !Character.isWhitespace(c) && "_-.\uFEFF\u200B".indexOf(c) < 0)
                .forEach(key::appendCodePoint);
        return key.toString().toLowerCase(Locale.ROOT);
    }

    /**
     * Finds a name among others. The same spelling wins over the same letters in another case, and that over the same
     * {@link #key}.
     *
     * @return the index, or -1
     * @throws BadDataException if two match equally well
     */
    public static int indexOf(String name, List<String> among) {
        int exact = among.indexOf(name);
        if (exact >= 0 && exact == among.lastIndexOf(name)) {
            return exact;
        }
        String key = key(name);
        List<Predicate<String>> closestFirst = List.of(
                name::equals, name::equalsIgnoreCase, other -> key(other).equals(key));
        for (Predicate<String> matches : closestFirst) {
            int[] found = IntStream.range(0, among.size())
                    .filter(index -> matches.test(among.get(index)))
                    .toArray();
            if (found.length > 1) {
                throw new BadDataException("Two columns, '" + among.get(found[0]) + "' and '" + among.get(found[1])
                        + "', both match '" + name + "'. Rename one of them.");
            }
            if (found.length == 1) {
                return found[0];
            }
        }
        return -1;
    }

    /**
     * Whether a name looks like a slip for the wanted one: a letter more, less, wrong or out of turn, or a remark after
     * it as in {@code Price (EUR)}. Names that differ in a digit are meant to differ.
     */
    static boolean nearlyMatch(String name, String wanted) {
        String a = key(name.replaceFirst("(?s)[(\\[*:?#].*", ""));
        String b = key(wanted);
        int shorter = Math.min(a.length(), b.length());
        int head = 0;
        while (head < shorter && a.charAt(head) == b.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (tail < shorter - head && a.charAt(a.length() - 1 - tail) == b.charAt(b.length() - 1 - tail)) {
            tail++;
        }
        String x = a.substring(head, a.length() - tail);
        String y = b.substring(head, b.length() - tail);
        boolean swapped = x.length() == 2 && y.equals("" + x.charAt(1) + x.charAt(0));
        boolean slip = swapped || (x.length() < 2 && y.length() < 2);
        return a.equals(b) || (shorter > 3 && slip && (x + y).chars().noneMatch(Character::isDigit));
    }
}
