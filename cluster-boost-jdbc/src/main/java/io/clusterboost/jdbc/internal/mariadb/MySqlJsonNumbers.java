package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.dialect.Catalog;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** MySQL parses a number in JSON as an integer of 64 bits or else as a double, and says nothing of lost digits. */
final class MySqlJsonNumbers {

    /** Every number of so few characters survives, unless it has an exponent. */
    private static final int ALWAYS_KEPT = 15;

    private static final int LONGEST_PARSED = 1100;

    private MySqlJsonNumbers() {}

    static boolean areKept(String json) {
        return doubtfulIn(json).stream().allMatch(MySqlJsonNumbers::isKept);
    }

    /** MySQL 8 may miss the nearest double, and only the server knows where. */
    static boolean areParsedExactly(String json, Connection connection) throws SQLException {
        List<String> doubles = doubtfulIn(json).stream()
                .filter(number -> !number.matches("-?\\d{1,18}"))
                .toList();
        if (doubles.isEmpty()) {
            return true;
        }
        try (PreparedStatement statement = connection.prepareStatement("select cast(? as json)")) {
            statement.setString(1, doubles.toString());
            String array = Catalog.all(statement.executeQuery(), row -> row.getString(1))
                    .get(0);
            String[] parsed = array.substring(1, array.length() - 1).split(",", -1);
            return IntStream.range(0, parsed.length)
                    .allMatch(at -> Double.parseDouble(parsed[at]) == Double.parseDouble(doubles.get(at)));
        }
    }

    private static List<String> doubtfulIn(String json) {
        List<String> numbers = new ArrayList<>();
        boolean inString = false;
        for (int at = 0, next; at < json.length(); at = next) {
            char first = json.charAt(at);
            next = at + (first == '\\' ? 2 : 1);
            inString ^= first == '"';
            if (!inString && (first == '-' || (first >= '0' && first <= '9'))) {
                boolean exponent = false;
                for (; next < json.length() && "0123456789.+-eE".indexOf(json.charAt(next)) >= 0; next++) {
                    exponent |= json.charAt(next) > '9';
                }
                if (exponent || next - at > ALWAYS_KEPT) {
                    numbers.add(json.substring(at, next));
                }
            }
        }
        return numbers;
    }

    private static boolean isKept(String number) {
        if (number.length() > LONGEST_PARSED) {
            return false;
        }
        try {
            BigDecimal exact = new BigDecimal(number);
            if (number.matches("-?\\d+") && exact.unscaledValue().bitLength() <= (exact.signum() < 0 ? 63 : 64)) {
                return true;
            }
            MathContext given = new MathContext(exact.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
            return new BigDecimal(Double.parseDouble(number), given).compareTo(exact) == 0;
        } catch (NumberFormatException malformedOrTooLarge) {
            // The server refuses it, and says why.
            return true;
        }
    }
}
