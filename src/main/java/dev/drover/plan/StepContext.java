package dev.drover.plan;

import dev.drover.definition.Place;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * What a step is planned with.
 *
 * @param upstream what arrives at each input
 * @param lacksHeader whether an input is fed by a provider that has found no header
 * @param linked the numbers of the outputs that something takes
 */
public record StepContext(
    Planning planning,
    List<Shape> upstream,
    IntPredicate lacksHeader,
    Set<Integer> linked,
    int stepsInTask,
    Place place) {}
