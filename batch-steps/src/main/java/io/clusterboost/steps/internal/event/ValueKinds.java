package io.clusterboost.steps.internal.event;

import io.clusterboost.mapping.internal.shape.RowMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.util.ClassUtils;

/**
 * What can stand where an item's class declares a wide type, such as {@code Object} or {@code List}. The stored text
 * only picks from this list, which the program's own types decide.
 */
final class ValueKinds {

    /** Values of the first class come back as the second. */
    record Kind(String name, Class<?> takes, Class<?> gives) {}

    private static final List<Kind> KNOWN = Stream.concat(
                    PlainValue.ALL.keySet().stream().map(ValueKinds::exactly),
                    Stream.of(
                            new Kind("row", RowMap.class, RowMap.class),
                            new Kind("map", Map.class, LinkedHashMap.class),
                            new Kind("set", Set.class, LinkedHashSet.class),
                            new Kind("list", Collection.class, ArrayList.class),
                            exactly(Object[].class)))
            .toList();

    private static final ClassValue<List<Kind>> BY_DECLARED = new ClassValue<>() {
        @Override
        protected List<Kind> computeValue(Class<?> declared) {
            List<Kind> kinds = Stream.concat(
                            KNOWN.stream().filter(kind -> declared.isAssignableFrom(kind.gives())),
                            permitted(declared).map(ValueKinds::exactly))
                    .toList();
            boolean onlyItself = kinds.equals(List.of(exactly(declared)));
            return onlyItself || declared.isEnum() ? List.of() : kinds;
        }
    };

    private ValueKinds() {}

    /** Empty if only the class itself can stand there. */
    static List<Kind> within(Class<?> declared) {
        return BY_DECLARED.get(declared);
    }

    private static Stream<Class<?>> permitted(Class<?> type) {
        return !type.isSealed()
                ? Stream.empty()
                : Stream.of(type.getPermittedSubclasses())
                        .flatMap(each -> each.isSealed() && !each.isEnum() ? permitted(each) : Stream.of(each));
    }

    private static Kind exactly(Class<?> type) {
        return new Kind(
                ClassUtils.getShortName(type.getTypeName()) + (type == java.sql.Date.class ? " in SQL" : ""),
                type,
                type);
    }
}
