package io.clusterboost.readers;

/**
 * The rows of one or more JSON Lines files. Each line holds one object, whose keys are the columns. A key that is left
 * out is null. A frame's records are known by their first value, and their keys fill the components by name.
 */
public final class JsonLinesSource<T> extends FileSource<T, JsonLinesSource<T>> {

    JsonLinesSource(Parts<T> parts) {
        super(parts);
    }

    @Override
    public <H, R> JsonLinesSource<Framed<H, T, R>> framed(Frame<H, R> frame) {
        return new JsonLinesSource<>(parts.framed(frame));
    }

    @Override
    JsonLinesSource<T> of(Parts<T> changed) {
        return new JsonLinesSource<>(changed);
    }
}
