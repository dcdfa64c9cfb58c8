package io.clusterboost.mapping.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShapeTest {

    private record Person(long id, String firstName) {
        Person {
            if (id < 0) {
                throw new IllegalArgumentException("id is negative");
            }
        }
    }

    static class Entity<K> {
        K id;

        public void setId(K id) {
            this.id = id;
        }
    }

    static final class Bean extends Entity<Long> {
        int age;
        String note = "untouched";

        public Bean setAge(int age) {
            this.age = age;
            return this;
        }

        public void setNote(String note) {
            this.note = note;
        }
    }

    static final class Immutable {
        final String name;

        Immutable(String name) {
            this.name = name;
        }
    }

    @Test
    void bindsARecordByNameInAnyOrderAndSpelling() {
        Binding<Person> binding = bind(Shape.of(Person.class), "FIRST_NAME", "extra", "Id");
        assertThat(binding.slots()).extracting(Binding.Slot::source).containsExactly(2, 0);
        assertThat(binding.create(new Object[] {7L, "Ada"})).isEqualTo(new Person(7, "Ada"));
        assertThatThrownBy(() -> binding.create(new Object[] {-1L, "Ada"}))
                .isInstanceOf(BadDataException.class)
                .hasMessage("id is negative");
    }

    @Test
    void namesTheMissingColumn() {
        assertThatThrownBy(() -> bind(Shape.of(Person.class), "id", "name"))
                .hasMessage("people has no column for firstName of Person. Its columns are 'id', 'name'.");
    }

    @Test
    void setsOnlyThePropertiesThatHaveAColumn() {
        Binding<Bean> binding = bind(Shape.of(Bean.class), "id", "age");
        assertThat(binding.slots())
                .extracting(Binding.Slot::target)
                .containsExactly(new Column("age", int.class, false), new Column("id", Long.class, false));
        Bean bean = binding.create(new Object[] {36, 7L});
        assertThat(List.<Object>of(bean.id, bean.age, bean.note)).containsExactly(7L, 36, "untouched");
    }

    @Test
    void callsALoneConstructorAndReadsSingleValues() {
        assertThat(bind(Shape.of(Immutable.class), "name").create(new Object[] {"Ada"}).name)
                .isEqualTo("Ada");
        assertThat(bind(Shape.of(Long.class), "any").create(new Object[] {7L})).isEqualTo(7L);
        assertThatThrownBy(() -> bind(Shape.of(Long.class), "a", "b")).hasMessageContaining("holds only one");
    }

    @Test
    void mapsThatAreChangedAlikeStillShareTheirNames() {
        Binding<Map<String, Object>> binding = bind(Shape.maps(List.of()), "ID", "FIRST_NAME");
        List<Map<String, Object>> rows =
                List.of(binding.create(new Object[] {1, "Ada"}), binding.create(new Object[] {2, null}));
        for (Map<String, Object> row : rows) {
            row.put("greeting", "Hi " + row.remove("firstName"));
            row.replaceAll((name, value) -> name.equals("ID") ? 10 * (Integer) value : value);
        }
        assertThat(rows.get(0)).containsExactly(entry("ID", 10), entry("greeting", "Hi Ada"));
        assertThat(((RowMap) rows.get(0)).names()).isSameAs(((RowMap) rows.get(1)).names());
    }

    @Test
    void refusesAColumnThatIsThereTwice() {
        assertThatThrownBy(() -> bind(Shape.maps(List.of()), "id", "id")).hasMessageContaining("both match 'id'");
    }

    private static <T> Binding<T> bind(Shape<T> shape, String... names) {
        return shape.bind(
                Arrays.stream(names)
                        .map(name -> new Column(name, String.class, false))
                        .toList(),
                "people");
    }
}
