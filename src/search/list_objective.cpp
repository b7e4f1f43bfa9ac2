#include "class_stake.hpp"
#include "rulegen/search/objective.hpp"

namespace rulegen {
namespace {

/// A rule list as a bit program. It is read from the bottom up, so that an upper rule overrides a lower one, and run
/// once on the rows of each class, for which a rule is either right or wrong.
class ListProgram {  // NOLINT(bugprone-exception-escape): moving a small_vector never allocates.
 public:
  ListProgram(Evaluator& evaluator, ClassId otherwise) : evaluator_(evaluator), otherwise_(otherwise) {
    evaluator.start();
  }

  template <class... Cover>
  void add_rule(ClassId then, const Cover&... cover) {
    evaluator_.add(cover...);
    evaluator_.end_step(false);
    conclusions_.push_back(then);
  }

  /// Takes these rows out of the result.
  void exclude(Operand rows) {
    evaluator_.add(rows);
    evaluator_.end_step(false);
  }

  /// The rows of one class that the rules get right, or wrong.
  Tally run(ClassId answer, bool right, const Word* weights, Word* out) {
    const std::span<Step> steps = evaluator_.steps();
    for (std::size_t i = 0; i < conclusions_.size(); ++i) steps[i].sets = (conclusions_[i] == answer) == right;
    return evaluator_.run((otherwise_ == answer) == right, evaluator_.rows().range_of(answer), weights, out);
  }

  std::int64_t weigh_wrong_rows(Word* out) {
    const BitRows& rows = evaluator_.rows();
    exclude(rows.padding());
    std::int64_t weight = 0;
    for (ClassId answer = 0; answer < rows.classes(); ++answer)
      weight += run(answer, false, rows.weights(), out).weight;
    return weight;
  }

 private:
  Evaluator& evaluator_;
  ClassId otherwise_;
  boost::container::small_vector<ClassId, 64> conclusions_;
};

class ListObjective : public Objective {
 public:
  std::int64_t loss(Evaluator& evaluator, const Chromosome& chromosome) const override {
    ListProgram program(evaluator, chromosome.otherwise);
    for (auto gene = chromosome.genes.rbegin(); gene != chromosome.genes.rend(); ++gene) {
      if (!gene->literals.empty()) program.add_rule(gene->then, chromosome, gene->span());
    }
    return program.weigh_wrong_rows(nullptr);
  }

  Loss loss(Evaluator& evaluator, Covered rules, Word* wrong) const override {
    const std::int64_t weight = rules_from(0, evaluator, rules).weigh_wrong_rows(wrong);
    return {weight, weight};
  }

  NewConclusion best_conclusion(Evaluator& evaluator, Covered rules, std::size_t position,
                                std::optional<ClassId> barred) const override {
    const Scratch* own = position < rules.covers.size() ? &rules.covers[position] : nullptr;
    const BitRows& rows = evaluator.rows();
    std::pair<std::int64_t, ClassId> best{-1, 0};
    for (ClassId answer = 0; answer < rows.classes(); ++answer) {
      if (answer == barred) continue;
      const auto weight =
          evaluator.weigh_reaching(rules.covers.first(position), own, rows.range_of(answer), rows.weights());
      if (weight > best.first) best = {weight, answer};
    }
    return best.second;
  }

  /// The rows that reach the rule, and on which it is right where the rules below are wrong, or the reverse.
  std::unique_ptr<Stake> stake(Evaluator& evaluator, Covered rules, std::size_t position) const override {
    ListProgram below = rules_from(position + 1, evaluator, rules);
    below.exclude(evaluator.rows().padding());
    for (std::size_t above = position; above-- > 0;) below.exclude(rules.covers[above].operand());
    const ClassId then = rules.chromosome.genes[position].then;
    Scratch rows = evaluator.scratch();
    for (ClassId answer = 0; answer < evaluator.rows().classes(); ++answer) {
      below.run(answer, answer != then, nullptr, rows.get());
    }
    return std::make_unique<ClassStake>(evaluator, rules.chromosome, std::move(rows), then);
  }

 private:
  static ListProgram rules_from(std::size_t first, Evaluator& evaluator, Covered rules) {
    ListProgram program(evaluator, rules.chromosome.otherwise);
    for (std::size_t i = rules.covers.size(); i-- > first;) {
      program.add_rule(rules.chromosome.genes[i].then, rules.covers[i].operand());
    }
    return program;
  }
};

}  // namespace

std::shared_ptr<const Objective> list_objective() { return std::make_shared<ListObjective>(); }

}  // namespace rulegen
