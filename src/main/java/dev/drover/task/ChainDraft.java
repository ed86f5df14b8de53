package dev.drover.task;

import static java.util.Objects.requireNonNull;

import dev.drover.formula.Addition;
import dev.drover.formula.Formula;
import dev.drover.plan.ChainSources;
import dev.drover.plan.FieldUse;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Replay;
import dev.drover.plan.Sampler;
import dev.drover.plan.StepDraft;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.step.StoppedByRecord;
import dev.drover.step.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** One pass over the steps of a chain, at the end of which their types are settled. */
public final class ChainDraft {
  /** Drafts one step, given those that feed it. */
  public interface Drafter {
    StepDraft draft(int position, Map<Integer, StepDraft> drafts, Planning pass);
  }

  private final StepPlanner planner;
  private final List<Integer> chain;
  private final Drafter drafter;
  private final Planning firstPass;
  private final Workspace workspace;
  private final Planning pass;
  private final Map<Integer, StepDraft> drafts = new HashMap<>();

  private final Map<Integer, FieldUse> uses = new HashMap<>();

  /** The step of each addition of the pass. */
  private final List<Integer> adders = new ArrayList<>();

  public ChainDraft(
      StepPlanner planner,
      List<Integer> chain,
      Drafter drafter,
      Planning firstPass,
      Workspace workspace,
      ChainSources inputs) {
    this.planner = planner;
    this.chain = chain;
    this.drafter = drafter;
    this.firstPass = firstPass;
    this.workspace = workspace;
    this.pass = firstPass.in(workspace, inputs);
    for (int position : chain) {
      uses.put(position, inputs.startUse());
      drafts.put(position, drafter.draft(position, drafts, pass));
      adders.addAll(Collections.nCopies(additions().size() - adders.size(), position));
    }
    pass.compiler().inference().finish();
  }

  public StepDraft draftOf(int position) {
    return requireNonNull(drafts.get(position));
  }

  private List<Addition> additions() {
    return pass.compiler().inference().additions();
  }

  /** Those steps, ready to run. It refuses what the types show to be wrong, and writes nothing. */
  public List<PlannedStep> finish(Collection<Integer> positions, Sampler sampler) {
    pass.compiler().parameters().forEach(ChainDraft::requireReadable);
    List<Integer> inDoubt =
        IntStream.range(0, adders.size())
            .filter(
                number ->
                    positions.contains(adders.get(number)) && additions().get(number).isInDoubt())
            .boxed()
            .toList();
    Replay replay = pass.replay();
    if (replay != null) {
      replay.requireCorrectionsUsed(fieldsThatMatter());
      additions().forEach(Addition::allowJoining);
    } else if (!inDoubt.isEmpty()) {
      decideBySample(inDoubt, positions, sampler);
    }
    return planner.finish(positions, drafts, workspace);
  }

  /** By step, the fields that may make a difference to a record that it has skipped. */
  private Map<String, Set<String>> fieldsThatMatter() {
    Map<String, Set<String>> byStep = new HashMap<>();
    for (int later : chain) {
      FieldUse own = requireNonNull(uses.get(later));
      for (int earlier : planner.graph().upTo(later)) {
        FieldUse before = requireNonNull(uses.get(earlier));
        Set<String> ofEarlier = fieldsOf(earlier, byStep);
        ofEarlier.addAll(own.read());
        ofEarlier.addAll(own.written());
        fieldsOf(later, byStep).addAll(before.read());
        // A consumer that has accepted the record does not write it again.
        if (planner.steps().get(earlier).behaviour().consumer() == null) {
          fieldsOf(later, byStep).addAll(before.written());
        }
      }
    }
    return byStep;
  }

  private Set<String> fieldsOf(int position, Map<String, Set<String>> byStep) {
    return byStep.computeIfAbsent(
        planner.steps().get(position).id(), id -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER));
  }

  /** Or every record would be bad, for a fault that none of them has. */
  private static void requireReadable(String id, Formula parameter) {
    try {
      if (parameter.inferred().isNeverText()) {
        Values.convert(parameter.evaluateAlone(), parameter.inferred().kind());
      }
    } catch (BadValue e) {
      throw new DroverException(
          ErrorCode.INVALID_PARAMETER,
          "The task uses the parameter %s as %s. %s"
              .formatted(id, parameter.inferred().kind().label(), e.fault().message()),
          e);
    }
  }

  /** Takes the first records through a plan of its own, to see what each + meets. */
  private void decideBySample(
      List<Integer> inDoubt, Collection<Integer> positions, Sampler sampler) {
    ChainDraft trial = new ChainDraft(planner, chain, drafter, firstPass, workspace, pass.inputs());
    List<Addition> samples = trial.additions();
    samples.forEach(Addition::startSampling);
    Set<Integer> needed = new HashSet<>();
    inDoubt.forEach(number -> needed.addAll(planner.graph().upTo(adders.get(number))));
    pass.inputs().startSampling();
    try {
      sampler.run(
          planner.finish(
              positions.stream().filter(needed::contains).toList(), trial.drafts, workspace),
          () -> inDoubt.stream().map(samples::get).anyMatch(Addition::wantsMoreRecords),
          workspace);
    } catch (StoppedByRecord leftToTheRun) {
      // What came before it is the sample.
    } finally {
      pass.inputs().endSampling();
    }
    for (int number : inDoubt) {
      try {
        additions().get(number).decideBy(samples.get(number));
      } catch (DroverException e) {
        String step = planner.steps().get(adders.get(number)).id();
        throw new DroverException(e.code(), step + ": " + e.getMessage(), e).inStep(step);
      }
    }
  }
}
