package io.clusterboost.readers;

import io.clusterboost.mapping.BadDataException;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Validator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Applies an item's Bean Validation constraints, for {@link FileSource#validate}. */
public record BeanValidation(Validator validator) implements Consumer<Object> {

    @Override
    public void accept(Object item) {
        Set<ConstraintViolation<Object>> violations = validator.validate(item);
        if (!violations.isEmpty()) {
            String problems = violations.stream()
                    .map(violation -> (violation.getPropertyPath() + " " + violation.getMessage()).strip())
                    .sorted()
                    .collect(Collectors.joining("; "));
            throw new BadDataException(problems, new ConstraintViolationException(violations));
        }
    }
}
