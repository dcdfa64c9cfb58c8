package io.clusterboost.harness;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Several measurements of one thing. */
public final class Spread {

    private final List<Double> sorted;

    private Spread(List<Double> sorted) {
        this.sorted = sorted;
    }

    public static Spread of(Collection<? extends Number> values) {
        if (values.isEmpty()) {
            throw new IllegalArgumentException("Nothing was measured");
        }
        return new Spread(values.stream().map(Number::doubleValue).sorted().toList());
    }

    public int count() {
        return sorted.size();
    }

    public double least() {
        return sorted.get(0);
    }

    public double median() {
        return (sorted.get((count() - 1) / 2) + sorted.get(count() / 2)) / 2;
    }

    /** The least value that this share of the measurements does not exceed. */
    public double percentile(int percent) {
        return sorted.get((count() * percent + 99) / 100 - 1);
    }

    public double most() {
        return sorted.get(count() - 1);
    }

    public double mean() {
        return sorted.stream().mapToDouble(Double::doubleValue).sum() / count();
    }

    /** Of the mean. It is not a number for a single measurement. */
    public double standardError() {
        double mean = mean();
        double squares =
                sorted.stream().mapToDouble(each -> Math.pow(each - mean, 2)).sum();
        return Math.sqrt(squares / (count() - 1) / count());
    }

    /** The median and the range, as whole numbers. */
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,.0f (%,.0f-%,.0f)", median(), least(), most());
    }
}
