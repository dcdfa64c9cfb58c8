package io.clusterboost.readers.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangeSqlTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set n = 1",
                "set n = 1 where id > :from",
                "set n = 1 where id >= :from and id <= :to",
                "set n = 1 where id > :from and id < :to",
                "set n = 1 where id between :from and :to",
                "set n = 1 where id <> :from and id <= :to",
                "set n = 1 where a = 1 or b = 2 and id > :from and id <= :to",
                "set n = 1 where (:range) OR b = 2",
                "set n = 1 where id in (select id from u where :range or b = 2)",
                "set n = (select n from u where :range)",
                "set n = 1 where n not in (select n from u where :range)",
                "set n = 1 where not (:range)",
                "set n = ':range' -- :range"
            })
    void aSpellingThatWouldChangeARowTwiceOrNeverIsRefused(String rest) {
        assertThatThrownBy(() -> new RangeSql("update t " + rest, Set.of()))
                .hasMessageContaining("A statement per range needs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set n = :total where id>:from and id<=:to",
                "set n = 1 where :from < id and :to >= id and (a = 1 or b = 2)",
                "set n = case when a = 1 or b = 2 then 1 end where :range and c = 'this or that'",
                "set n = x::range where (:range) and id not in (select id from u where a = 1 or b = 2)"
            })
    void aSoundOneIsTaken(String rest) {
        assertThat(new RangeSql("update t " + rest, Set.of()).needsNumbers()).isEqualTo(rest.contains(":from"));
    }

    @Test
    void theBoundsAreTheKeysAlone() {
        String sql = "update s.t set n = 1 where t.n > :from and \"n\" <= :to";
        assertThatThrownBy(() -> new RangeSql(sql, Set.of("to"))).hasMessageContaining("a parameter of your own");
        assertThatThrownBy(() -> new RangeSql(sql, Set.of()).requireBoundsOn("T", "id"))
                .hasMessageContaining("values of id");
        new RangeSql(sql, Set.of()).requireBoundsOn("t", "N");
        new RangeSql(sql, Set.of()).requireBoundsOn("parent", "id");
    }
}
