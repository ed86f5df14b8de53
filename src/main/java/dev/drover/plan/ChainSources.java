package dev.drover.plan;

import static java.util.Objects.requireNonNullElse;

import dev.drover.scratch.Scratch;
import dev.drover.step.source.Headers;
import dev.drover.step.source.RecordSource;
import dev.drover.step.source.SampledSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The sources of one chain, each opened once however often the chain is planned. */
public final class ChainSources {
  private final Map<String, RecordSource> sources = new HashMap<>();
  private final Map<String, SampledSource> sampled = new HashMap<>();
  private final LinkRecord earlier;
  private final LinkRecord now = LinkRecord.empty();
  private boolean isSampling;
  private FieldUse use = new FieldUse();

  /** Takes how the chain was linked when it last ran well; in a replay, in the run replayed. */
  public ChainSources(LinkRecord earlier) {
    this.earlier = earlier;
  }

  public RecordSource open(String provider, Supplier<RecordSource> opener) {
    return sources.computeIfAbsent(provider, id -> opener.get());
  }

  /** The source that the provider's step is to read. */
  public RecordSource toRead(String provider, Supplier<RecordSource> opener, Scratch scratch) {
    RecordSource source = open(provider, opener);
    if (isSampling) {
      sampled.put(provider, new SampledSource(source, scratch));
    }
    return requireNonNullElse(sampled.get(provider), source);
  }

  public void startSampling() {
    isSampling = true;
  }

  public void endSampling() {
    isSampling = false;
    sampled.values().forEach(SampledSource::rewind);
  }

  public Optional<RecordSource> sourceOf(String provider) {
    return Optional.ofNullable(sources.get(provider));
  }

  List<Headers> headersOf(Collection<String> steps) {
    return steps.stream()
        .flatMap(step -> sourceOf(step).stream())
        .map(RecordSource::headers)
        .toList();
  }

  /** For the step that is planned next. */
  public FieldUse startUse() {
    use = new FieldUse();
    return use;
  }

  /** Of the step being planned. */
  public FieldUse use() {
    return use;
  }

  public LinkRecord earlier() {
    return earlier;
  }

  public LinkRecord now() {
    return now;
  }

  /** A file without a header is taken to have every column, which says nothing of the next file. */
  public boolean showsColumns() {
    return sources.values().stream().noneMatch(source -> source.headers().isLacking());
  }
}
