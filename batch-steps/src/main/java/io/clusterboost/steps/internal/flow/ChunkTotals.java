package io.clusterboost.steps.internal.flow;

import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.Total;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.NumberUtils;

/** Adds up one run of rows. It keeps each row's amounts until the write has shown which rows are rejects. */
final class ChunkTotals {

    private final List<Total> totals;
    private final int from;
    private final @Nullable Number[][] amounts;

    ChunkTotals(List<Total> totals, RangeReader.Slice<?> run) {
        this.totals = totals;
        this.from = run.from();
        this.amounts = new Number[totals.size()][run.rows()];
    }

    void note(int index, @Nullable Object item, boolean isInput) {
        for (int at = 0; at < amounts.length && item != null; at++) {
            Total total = totals.get(at);
            if ((total.afterStages() == 0) == isInput) {
                amounts[at][index - from] = total.amount().apply(item);
            }
        }
    }

    void note(int index, List<@Nullable Number> ofRow) {
        for (int at = 0; at < amounts.length; at++) {
            amounts[at][index - from] = ofRow.get(at);
        }
    }

    /** @param rejected indexes in the batch */
    Map<String, BigDecimal> without(Set<Integer> rejected) {
        Map<String, BigDecimal> sums = new HashMap<>();
        for (int at = 0; at < amounts.length; at++) {
            @Nullable Number[] column = amounts[at];
            rejected.forEach(index -> column[index - from] = null);
            BigDecimal sum = BigDecimal.ZERO;
            for (Number amount : column) {
                sum = amount == null ? sum : sum.add(exact(amount));
            }
            sums.put(totals.get(at).name(), sum);
        }
        return sums;
    }

    static BigDecimal exact(Number amount) {
        return amount instanceof Long || amount instanceof Integer
                ? BigDecimal.valueOf(amount.longValue())
                : NumberUtils.convertNumberToTargetClass(amount, BigDecimal.class);
    }
}
