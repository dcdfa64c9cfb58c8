package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
                "set n = ':range' -- :range"
            })
    void aSpellingThatWouldChangeARowTwiceOrNeverIsRefused(String rest) {
        assertThatThrownBy(() -> new RangeSql("update t " + rest)).hasMessageContaining("A statement per range needs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set n = :total where id>:from and id<=:to",
                "set n = 1 where :from < id and :to >= id and (a = 1 or b = 2)",
                "set n = case when a = 1 or b = 2 then 1 end where :range and c = 'this or that'",
                "set n = x::range where id in (select id from u where :range)"
            })
    void aSoundOneIsTaken(String rest) {
        assertThat(new RangeSql("update t " + rest).needsNumbers()).isEqualTo(rest.contains(":from"));
    }
}
