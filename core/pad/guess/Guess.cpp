#include "core/pad/guess/Guess.h"

#include "core/pad/guess/FactFinder.h"
#include "core/pad/guess/PlanSteps.h"

namespace kp {

QString choiceOfValue(const QString& input)
{
    return "value of " + input;
}

QString choiceOfData(const QString& memory)
{
    return "data of " + memory;
}

QString choiceOfScale(const QString& memory)
{
    return "scale of " + memory;
}

LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types, const KernelModel& model,
                        const GuessChoices& choices)
{
    GuessSubject subject(kernel, types, model);
    KernelFacts facts = findFacts(subject);
    if (subject.learnFrom(facts))
        facts = findFacts(subject);
    GuessPlan plan(subject, std::move(facts), choices);
    for (const auto step :
         {findDataRoles, findLaunchSizes, findRelatedSizes, findRanges, chooseGroupSize, findShapes, chooseValues})
        step(plan);
    LaunchGuess guess = wordGuess(plan);
    if (!model.steps.empty())
        guess.alternatives = alternativesTo(plan);
    return guess;
}

LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types)
{
    LaunchGuess guess = guessLaunch(kernel, types, {}, {});
    guess.notes["global"] = {"the kernel's code could not be read, so all sizes come from names alone", true};
    return guess;
}

} // namespace kp
