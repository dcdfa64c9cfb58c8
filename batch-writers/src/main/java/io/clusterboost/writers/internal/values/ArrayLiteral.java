package io.clusterboost.writers.internal.values;

import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import java.util.Collection;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Spells a Java array or collection, of any depth, as PostgreSQL reads arrays. */
public final class ArrayLiteral {

    private static final Conversion TO_TEXT = Conversions.between(Object.class, String.class);

    private ArrayLiteral() {}

    public static String of(Object array) {
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (Object each : array instanceof Collection<?> all ? all.toArray() : ObjectUtils.toObjectArray(array)) {
            text.add(element(each));
        }
        return text.toString();
    }

    private static String element(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof byte[] bytes) {
            return "\"\\\\x" + HexFormat.of().formatHex(bytes) + '"';
        }
        if (value instanceof Collection || value.getClass().isArray()) {
            return of(value);
        }
        return '"' + ((String) TO_TEXT.apply(value)).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
