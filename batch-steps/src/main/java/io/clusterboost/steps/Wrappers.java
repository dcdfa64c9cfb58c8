package io.clusterboost.steps;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.io.Resource;

/** Looks inside stock readers and writers, which have no getters for what they wrap or read. */
final class Wrappers {

    private Wrappers() {}

    /** The part, and all that it delegates to. Call within the step's scope. */
    static Stream<Object> unwrapped(Object part) {
        Object actual = Scopes.targetOf(part);
        return Stream.concat(
                Stream.of(actual),
                Stream.concat(valuesOf(actual, "delegate"), valuesOf(actual, "delegates"))
                        .flatMap(Wrappers::unwrapped));
    }

    /** The files that a reader reads. One that has several hands them to its delegate in turn. */
    static List<Resource> filesOf(Object reader) {
        List<Resource> several = resources(reader, "resources");
        return several.isEmpty() ? resources(reader, "resource") : several;
    }

    private static List<Resource> resources(Object reader, String field) {
        return unwrapped(reader)
                .flatMap(part -> valuesOf(part, field))
                .filter(Resource.class::isInstance)
                .map(Resource.class::cast)
                .sorted(Comparator.comparing(file -> String.valueOf(file.getFilename())))
                .toList();
    }

    static Stream<Object> valuesOf(Object part, String field) {
        DirectFieldAccessor fields = new DirectFieldAccessor(part);
        // The JDK's own classes are closed, and hold nothing of ours.
        Object value = !part.getClass().getModule().isNamed() && fields.isReadableProperty(field)
                ? fields.getPropertyValue(field)
                : null;
        if (value instanceof Object[] array) {
            return Arrays.stream(array);
        }
        return value instanceof Collection<?> all ? all.stream().map(Object.class::cast) : Stream.ofNullable(value);
    }
}
