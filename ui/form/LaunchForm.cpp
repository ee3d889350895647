#include "ui/form/LaunchForm.h"

#include "core/pad/guess/GuessedPad.h"
#include "ui/form/CheckRows.h"
#include "ui/form/GuessMarks.h"
#include "ui/form/MemoryRows.h"
#include "ui/form/ParamRows.h"
#include "ui/form/PipelineRows.h"
#include "ui/form/ProgramRows.h"
#include "ui/form/ValueRows.h"

#include <QApplication>
#include <QScrollBar>
#include <QSlider>

namespace kp {
namespace {

QString layoutText(const TypePtr& type)
{
    QString text = type ? type->leafNames().mid(0, 200).join(',') + type->name : QString();
    for (const auto& enumerator : type ? type->enumerators : decltype(type->enumerators)())
        text += enumerator.first;
    return text;
}

/// As they stand on the page, which is not the order in which they were made.
void collectTabStops(const QLayout& layout, QList<QWidget*>& stops)
{
    for (int index = 0; index < layout.count(); ++index) {
        QWidget* widget = layout.itemAt(index)->widget();
        if (!widget || widget->isHidden() || !widget->isEnabled())
            continue;
        if (widget->focusPolicy() & Qt::TabFocus)
            stops.append(widget);
        else if (widget->layout())
            collectTabStops(*widget->layout(), stops);
    }
}

QList<QWidget*> tabStopsOf(const QWidget* page)
{
    QList<QWidget*> stops;
    if (page)
        collectTabStops(*page->layout(), stops);
    return stops;
}

} // namespace

LaunchForm::LaunchForm(Workbench& workbench, LaunchFlows& flows, KnobActions& knobs)
    : m_workbench(workbench), m_flows(flows), m_model(workbench, knobs), m_pane(new Pane(m_scroll, {}))
{
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setFrameShape(QFrame::NoFrame);
    fillWith(this, m_pane);
    // Never within the signal of a widget that it replaces, nor under a dialog that such a signal has opened.
    m_rebuild.setSingleShot(true);
    connect(&m_rebuild, &QTimer::timeout, this,
            [this] { QApplication::activeModalWidget() ? m_rebuild.start(100) : rebuild(); });
    connect(&workbench, &Workbench::padTextChanged, this, &LaunchForm::refresh);
    connect(&workbench.results(), &ShownResults::programChanged, this, &LaunchForm::refresh);
    connect(&workbench.devices(), &Devices::choiceChanged, this, &LaunchForm::refresh);
    connect(&workbench.activePad(), &ActivePad::changed, this, [this] {
        const std::vector<Value>& launches = m_model.root()["launch"].items;
        const auto timed =
            std::ranges::find_if(launches, [](const Value& launch) { return launch["reference"].number != 1; });
        m_launch = timed == launches.end() ? 0 : static_cast<int>(timed - launches.begin());
        refresh();
    });
    refresh();
}

bool LaunchForm::focusNextPrevChild(bool isNext)
{
    const QList<QWidget*> stops = tabStopsOf(m_scroll->widget());
    const qsizetype present = stops.indexOf(QApplication::focusWidget());
    if (present < 0)
        return QWidget::focusNextPrevChild(isNext);
    stops[(present + stops.size() + (isNext ? 1 : -1)) % stops.size()]->setFocus(isNext ? Qt::TabFocusReason
                                                                                        : Qt::BacktabFocusReason);
    return true;
}

void LaunchForm::revealFirstSlider()
{
    if (const auto* slider = findChild<QSlider*>())
        m_scroll->verticalScrollBar()->setValue(slider->mapTo(m_scroll->widget(), QPoint()).y() - 8);
}

const KernelSignature* LaunchForm::kernel() const
{
    return m_workbench.results().program()
               ? findNamed(m_workbench.results().program()->kernels, m_model.at(launchPath())["kernel"].text)
               : nullptr;
}

KeyPath LaunchForm::argumentPath(const Argument& argument) const
{
    return launchPath() +
           KeyPath{"args", m_model.at(launchPath())["args"][argument.padName()] ? argument.padName() : argument.name};
}

QString LaunchForm::boundName(const Argument& argument) const
{
    const Value& given = m_model.at(argumentPath(argument));
    const QString name = given ? given.text.trimmed() : argument.padName();
    const QMap<Argument::Kind, QString> sections{{Argument::Kind::Value, given ? "none" : "params"},
                                                 {Argument::Kind::Buffer, "buffers"},
                                                 {Argument::Kind::Image, "images"},
                                                 {Argument::Kind::Sampler, "samplers"}};
    return m_model.sectionOf(name) == sections.value(argument.kind(), "none") ? name : QString();
}

QString LaunchForm::structure() const
{
    QStringList parts{m_model.padPath(),
                      toText(m_launch),
                      m_workbench.devices().chosenId(),
                      m_expanded.join(' '),
                      m_wanted,
                      toText(int{bool(m_model.root()["host"])}),
                      toText(int{bool(m_model.root()["program"]["without"])})};
    parts += m_model.root()["program"]["defines"].keys + m_model.embeddedPrograms();
    for (const Value& launch : m_model.root()["launch"].items)
        parts.append(launch["kernel"].text);
    static const QRegularExpression shaping("^(value|min|max|tune|that|file|values|exact)$");
    for (const char* section : {"params", "buffers", "images", "samplers"}) {
        parts += m_model.root()[section].keys;
        for (const Value& entry : m_model.root()[section].items)
            parts += {contentsKeyOf(entry), entry.keys.filter(shaping).join(' ')};
    }
    for (const Value& check : m_model.root()["check"].items)
        parts += {"check", check.keys.filter(shaping).join(' ')};
    if (const auto& program = m_workbench.results().program())
        parts += QStringList{"built"} + namesOf(program->kernels);
    for (const Argument& argument : kernel() ? kernel()->args : std::vector<Argument>())
        parts += {argument.name, argument.declaredType(), boundName(argument),
                  layoutText(findType(argument.elementTypeName(), m_workbench.results().program()->types))};
    return parts.join('|');
}

void LaunchForm::refresh()
{
    if (const QString problem = m_model.reload(); !problem.isEmpty())
        return m_pane->showHint("The form is back when the pad can be read again.\n\n" + problem);
    const auto launches = static_cast<int>(m_model.root()["launch"].items.size());
    m_launch = std::clamp(m_launch, 0, std::max(launches - 1, 0));
    const bool hasKernels = m_workbench.results().program() && !m_workbench.results().program()->kernels.empty();
    if (!m_model.root() || (launches == 0 && !hasKernels && m_model.embeddedPrograms().isEmpty()))
        return m_pane->showHint(
            "Paste or open a kernel. When it builds, its arguments appear here with values that run.");
    m_pane->showContent();
    if (structure() != m_structure || hasUnmarkedDoubts(m_model, m_marked))
        m_rebuild.start(0);
}

void LaunchForm::rebuild()
{
    m_structure = structure();
    const QString focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget()->objectName() : QString();
    const auto* typedIn = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    const int cursor = typedIn ? typedIn->cursorPosition() : 0;
    const int scrolled = m_scroll->verticalScrollBar()->value();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setVerticalSpacing(4);
    addLaunchRows(*form);

    QStringList shown;
    if (m_model.at(launchPath())["args"].isList() || (kernel() && !kernel()->hasArgumentInfo)) {
        addRow(*form, "args", textField(m_model, m_model.slot(launchPath() + KeyPath{"args"}), Spelling::List),
               "The arguments, by position");
    } else if (kernel() && !kernel()->args.empty()) {
        addHeading(*form, "Arguments");
        for (const Argument& argument : kernel()->args)
            addArgumentRows(*form, argument, shown);
    }
    addOtherRows(*form, shown);
    addCheckRows(*form, m_model);
    addProgramRows(*form, m_model, [this](const Place& place) { emit placeChosen(place); });
    m_marked = markGuesses(*form, m_model);

    setFocusProxy(nullptr);
    m_scroll->setWidget(page);
    page->show();
    setFocusProxy(tabStopsOf(page).value(0));
    m_scroll->verticalScrollBar()->setValue(scrolled);
    if (auto* again = focused.isEmpty() ? nullptr : page->findChild<QWidget*>(focused)) {
        again->setFocus();
        if (auto* field = qobject_cast<QLineEdit*>(again))
            field->setCursorPosition(cursor);
    }
}

void LaunchForm::addLaunchRows(QFormLayout& form)
{
    const auto count = static_cast<int>(m_model.root()["launch"].items.size());
    QComboBox* launches = formComboBox();
    launches->setObjectName("launches");
    launches->setAccessibleName("The launch that the form shows");
    const auto listLaunches = [this, launches] {
        launches->clear();
        for (const Value& launch : m_model.root()["launch"].items)
            launches->addItem(phrase("%1. %2", launches->count() + 1, launchName(launch)));
        launches->setCurrentIndex(m_launch);
    };
    listLaunches();
    connect(&m_model, &PadModel::reloaded, launches, listLaunches);
    const auto showLaunch = [this](int index) {
        m_launch = index;
        refresh();
    };
    connect(launches, &QComboBox::activated, this, showLaunch);
    const auto button = [this](const char* icon, const char* help, bool isEnabled,
                               const std::function<void()>& action) {
        QToolButton* made = iconButton(icon, help);
        made->setObjectName(phrase("launch.%1", icon));
        made->setEnabled(isEnabled);
        connect(made, &QToolButton::clicked, this, action);
        return made;
    };
    const auto& program = m_workbench.results().program();
    form.addRow(rowOf({launches,
                       button("add", "Add a launch", program && !program->kernels.empty(), [this] { addNextLaunch(); }),
                       button("remove", "Remove this launch", count > 1, [this] { removeLaunch(); }),
                       button("up", "Run it earlier", m_launch > 0, [this] { moveLaunch(-1); }),
                       button("down", "Run it later", m_launch + 1 < count, [this] { moveLaunch(1); })},
                      0));
    if (count == 0)
        return;
    const auto append = [this](const QString& name) {
        const auto built = m_workbench.results().program();
        if (const KernelSignature* chosen = built ? findNamed(built->kernels, name) : nullptr)
            addLaunchOf(*chosen);
    };
    PipelineRows{m_flows, program ? namesOf(program->kernels) : QStringList(), m_launch, showLaunch, append}.addTo(
        form, m_model);

    const auto slot = [this](const char* key) { return m_model.slot(launchPath() + KeyPath{key}); };
    Slot chosenKernel = slot("kernel");
    chosenKernel.set = [this](const Value& name) {
        const auto built = m_workbench.results().program();
        const KernelSignature* chosen = built ? findNamed(built->kernels, name.text) : nullptr;
        const bool isGuess = m_workbench.activePad().document()->isUntouchedGuess();
        const auto change = [=, this, launch = m_launch](PadEditor& pad, const LaunchGuess& guess) {
            if (m_workbench.activePad().document()->isUntouchedGuess())
                guessAnew(pad, guess);
            else if (pad.value({"launch", toText(launch)}))
                changeKernel(pad, launch, *chosen, *built, guess);
        };
        if (chosen && chosen != kernel())
            m_workbench.editPadWithGuess(*chosen, change, isGuess);
        emit kernelChosen(name.text);
    };
    addRow(form, "kernel", choiceField(m_model, chosenKernel, program ? namesOf(program->kernels) : QStringList()));
    addRow(form, "global", textField(m_model, slot("global"), Spelling::Size),
           "Work-items: a number, or width × height × depth");
    addRow(form, "local", textField(m_model, slot("local"), Spelling::Size, "the driver's choice"),
           "Work-items in a group");
    addRow(form, "offset", textField(m_model, slot("offset"), Spelling::Size, "none"), "The first global id");
    if (count > 1) {
        addRow(form, "name", textField(m_model, slot("name"), Spelling::Text, "the kernel's"),
               "For the script and the reports");
        addRow(form, {}, flagField(m_model, slot("reference"), "A reference, not timed"));
    }
}

void LaunchForm::addNextLaunch()
{
    // The next kernel in the source is the likely next step of a pipeline.
    const auto program = m_workbench.results().program();
    const std::size_t next = kernel() ? (kernel() - program->kernels.data() + 1) % program->kernels.size() : 0;
    addLaunchOf(program->kernels[next]);
}

void LaunchForm::addLaunchOf(const KernelSignature& kernel)
{
    m_workbench.editPadWithGuess(
        kernel, [this, program = m_workbench.results().program()](PadEditor& pad, const LaunchGuess& guess) {
            const Value root = pad.value({});
            m_launch = static_cast<int>(root["launch"].items.size());
            chainLaunch(pad, guess, *program, m_flows.of(root));
        });
}

void LaunchForm::removeLaunch()
{
    m_model.edit([this](PadEditor& pad) {
        pinGroupSize(pad);
        pad.remove(launchPath());
        if (m_workbench.results().program())
            settleUnboundBuffers(pad, *m_workbench.results().program());
    });
}

void LaunchForm::moveLaunch(int step)
{
    const int first = std::min(m_launch, m_launch + step);
    m_launch += step;
    m_model.edit([&](PadEditor& pad) {
        pinGroupSize(pad);
        pad.swapWithNext("launch", first);
    });
    refresh();
}

QWidget* LaunchForm::bindingField(const Argument& argument)
{
    const Argument::Kind kind = argument.kind();
    const QString section = kind == Argument::Kind::Buffer  ? "buffers"
                            : kind == Argument::Kind::Image ? "images"
                                                            : "samplers";
    const QString fresh = "(a new one)";
    const QString null = "(null)";
    const Slot given = m_model.slot(argumentPath(argument));
    const auto get = [=, this] {
        return given.get()["null"] ? Value::ofText(null)
               : given.get()       ? given.get()
                                   : Value::ofText(boundName(argument).isEmpty() ? "(not bound)" : argument.padName());
    };
    const auto set = [=, this](const Value& choice) {
        Value isNull = Value::emptyTable();
        isNull.insert("null", Value::ofBoolean(true));
        if (choice.text == null || !m_model.sectionOf(choice.text).isEmpty())
            return given.set(choice.text == null ? isNull : choice.text == argument.padName() ? Value() : choice);
        if (choice.text == fresh && kernel())
            m_workbench.editPadWithGuess(*kernel(), [=, launch = m_launch](PadEditor& pad, const LaunchGuess& guess) {
                bindAnew(pad, launch, argument, guess);
            });
    };
    return choiceField(m_model, {get, set, given.name},
                       m_model.root()[section].keys +
                           (kind == Argument::Kind::Buffer ? QStringList{fresh, null} : QStringList{fresh}));
}

void LaunchForm::addArgumentRows(QFormLayout& form, const Argument& argument, QStringList& shown)
{
    const QString declaration = argument.declaredType() + ' ' + argument.name;
    if (const QString name = boundName(argument);
        !name.isEmpty() && !(shown.contains(name) && argument.kind() != Argument::Kind::Value)) {
        shown.append(name);
        addDeclaredRows(form, name, &argument);
    } else if (argument.kind() == Argument::Kind::Value) {
        const Slot given = m_model.slot(argumentPath(argument));
        const Slot argumentSlot =
            m_model.sectionOf(argument.padName()).isEmpty() ? given : given.keeping(Value::ofText({}));
        addValueRows(form, m_model, argument.name, argumentSlot,
                     findType(argument.elementTypeName(), m_workbench.results().program()->types), declaration);
    } else if (argument.kind() == Argument::Kind::Local) {
        addLocalMemoryRow(form, m_model, argument, argumentPath(argument));
    } else {
        addRow(form, argument.name,
               argument.kind() == Argument::Kind::Unsupported
                   ? new LineLabel("cannot be bound", QPalette::PlaceholderText)
                   : bindingField(argument),
               declaration);
    }
}

QStringList LaunchForm::deviceFormats(const QString& kind) const
{
    QStringList formats;
    if (const std::optional<Device> device = m_workbench.devices().chosen()) {
        for (const ImageFormatSet& set : device->description.imageFormats)
            formats += set.kind == kind ? set.formats : QStringList();
    }
    formats.removeDuplicates();
    formats.sort();
    return formats;
}

void LaunchForm::addOtherRows(QFormLayout& form, const QStringList& shown)
{
    constexpr qsizetype mostShown = 40;
    const Value& root = m_model.root();
    QStringList others = root["params"].keys + root["buffers"].keys + root["images"].keys + root["samplers"].keys;
    others.removeIf([&](const QString& name) { return shown.contains(name); });
    if (!others.isEmpty())
        addHeading(form, shown.isEmpty() ? "Params and data" : "Other params and data");
    if (others.size() > mostShown) {
        QLineEdit* wanted = searchField("findName", phrase("Find one of %1 names", others.size()));
        wanted->setText(m_wanted);
        connect(wanted, &QLineEdit::textEdited, this, [this](const QString& text) {
            m_wanted = text;
            refresh();
        });
        form.addRow(wanted);
        others = others.filter(m_wanted, Qt::CaseInsensitive);
    }
    for (const QString& name : others.mid(0, mostShown))
        addDeclaredRows(form, name, nullptr);
    if (others.size() > mostShown)
        form.addRow(new LineLabel(phrase("and %1 more", others.size() - mostShown), QPalette::PlaceholderText));
    addNewParamRow(form, m_model);
}

void LaunchForm::addDeclaredRows(QFormLayout& form, const QString& name, const Argument* argument)
{
    const QString section = m_model.sectionOf(name);
    const QString label = !argument                     ? name
                          : name == argument->padName() ? argument->name
                                                        : phrase("%1 = %2", argument->name, name);
    const QString help = argument ? argument->declaredType() + ' ' + argument->name : name;
    if (section == "samplers")
        return addSamplerRows(form, m_model, label, name);
    const QString key = argument ? argument->name : name;
    const auto toggle = [this, key] {
        if (!m_expanded.removeOne(key))
            m_expanded.append(key);
        refresh();
    };
    if (section == "params") {
        const TypePtr type =
            argument ? findType(argument->elementTypeName(), m_workbench.results().program()->types) : nullptr;
        return ParamRows{label, help, name, type, m_expanded.contains(key), toggle}.addTo(form, m_model);
    }
    MemoryRows{label,
               help,
               {section, name},
               argument ? bindingField(*argument) : nullptr,
               m_expanded.contains(key),
               toggle,
               section == "images" ? deviceFormats(argument ? argument->imageKind() : "2d") : QStringList()}
        .addTo(form, m_model);
}

} // namespace kp
