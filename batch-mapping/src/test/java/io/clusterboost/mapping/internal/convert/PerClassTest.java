package io.clusterboost.mapping.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.mapping.internal.shape.Shape;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.util.ClassUtils;

class PerClassTest {

    private record Person(long id) {}

    static final class Bean {
        long id;

        public void setId(long id) {
            this.id = id;
        }
    }

    @Test
    void aSecondJobGetsTheHandlesOfTheFirst() {
        assertThat(Getters.of(Person.class)).isSameAs(Getters.of(Person.class));
        for (Class<?> type : List.of(Person.class, Bean.class)) {
            assertThat(binding(type))
                    .extracting("factory")
                    .satisfies(first ->
                            assertThat(binding(type)).extracting("factory").isSameAs(first));
        }
    }

    @Test
    @Timeout(30)
    void anApplicationThatHasReadPlainValuesCanBeUnloaded() throws Exception {
        WeakReference<ClassLoader> application = afterReadingLongs();

        while (application.get() != null && !Thread.currentThread().isInterrupted()) {
            System.gc();
        }

        assertThat(application.get()).isNull();
    }

    private static WeakReference<ClassLoader> afterReadingLongs() throws Exception {
        URL[] classPath = Stream.of(Shape.class, ClassUtils.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
            loader.loadClass(Shape.class.getName()).getMethod("of", Class.class).invoke(null, Long.class);
            return new WeakReference<>(loader);
        }
    }

    private static Binding<?> binding(Class<?> type) {
        return Shape.of(type).bind(List.of(new Column("id", Long.class, false)), "people");
    }
}
