#include "core/pad/PadReader.h"
#include "core/pad/formula/BlockFill.h"
#include "core/pad/formula/FormulaTree.h"
#include "tests/support/Suite.h"

#include <random>

namespace kp::test {
namespace {

const QString formulaPad = R"([program]
code = ""
[params]
n = 7
half_ = 0.5
v = [3, -2.5, 9, 1]
[buffers]
f = { type = "float", size = 2500, random = { min = -4, max = 4 } }
h = { type = "half", size = 2500, random = {} }
c = { type = "char", size = 2500, random = { min = -128, max = 128 } }
u = { type = "ulong", size = 2500, fill = "i * 0x1234567890abcdef" }
q = { type = "int4", size = 2500, random = { min = -9, max = 9 } }
odd = { type = "double", size = 2500, fill = "({ 0.0, -0.0, inf, -inf, 2 ^ 53, -2 ^ 63, 2 ^ 63, 1.5, nan })[i % (i > 2100 and 9 or 8) + 1]" }
[images]
p = { format = "RGB unorm_short_565", size = [50, 50], random = {} }
)";

class FormulaMaker {
public:
    explicit FormulaMaker(unsigned seed) : m_random(seed) {}

    QString oneOf(const char* words)
    {
        const QStringList all = QString(words).split(',');
        return all[static_cast<qsizetype>(m_random() % all.size())];
    }

    QString number(int depth)
    {
        if (depth == 0) {
            return m_random() % 5 > 0 ? oneOf("i,i,col,row,slice,lane,n,half_,v[lane],f.count,1,2,3,-1,0.1,2.0,255,f[i]"
                                              ",c[i],q[i].y,q[i][lane],h.initial[i],p[i].g")
                                      : oneOf("0,0.0,-0.0,64,-64,1e308,.5e-3,0x7fffffffffffffff,mininteger,"
                                              "9007199254740993,odd[i],u[i],f[i - 1],mean(f),q[i],true,nobody");
        }
        const QString a = number(depth - 1);
        const QString b = number(static_cast<int>(m_random() % depth));
        const QString c = number(0);
        const QString test = condition(depth - 1);
        switch (m_random() % 12) {
        case 0:
            return phrase("%1(%2)",
                          oneOf("sin,cos,tan,asin,acos,atan,exp,log,log2,sqrt,abs,abs,floor,floor,ceil,round,- ,~"), a);
        case 1:
            return phrase("%1(%2, %3%4)", oneOf("min,max,min,max,clamp,clamp,atan,log"), a, b,
                          m_random() % 2 ? ", " + c : QString());
        case 2:
            return phrase("(%1 and %2 or %3)", test, a, b);
        case 3:
            return phrase("(%1 and %2 or i > 999 and %3 or %4)", test, a, b, c);
        case 4:
            return phrase("%1[(%2) % 2500]", oneOf("f,c,u,odd"), a);
        case 5:
            return phrase("%1 %2 %3", a, oneOf("&,|,~,<<,>>,^"), b);
        default:
            return phrase(m_random() % 2 ? "(%1 %2 %3)" : "%1 %2 %3", a, oneOf("+,-,*,*,/,//,%"), b);
        }
    }

    QString condition(int depth)
    {
        const QString a = number(depth);
        const QString b = number(0);
        const QString compared = phrase("%1 %2 %3", a, oneOf("<,>,<=,>=,==,~="), b);
        return m_random() % 4 > 0 ? compared : phrase("(not (%1) %2 i % 3 == 0)", compared, oneOf("and,or"));
    }

private:
    std::mt19937 m_random;
};

} // namespace

class FormulaTest : public QObject {
    Q_OBJECT

    const Pad m_pad = readPad(formulaPad, "/a.pad.toml");
    const Extent m_whole{10, 7, 40};

    /// The bytes, or the error. A scope that limits its instructions leaves all to Lua.
    QByteArray filled(const QString& formula, const TypePtr& type, bool usesLua)
    {
        Scope scope(m_pad, {.isBuilt = true, .cache = &m_cache, .limitsInstructions = usesLua});
        Array array(type, Extent(2300));
        const QString error = errorOf([&] { scope.fill(array, Value::ofText(formula), m_whole, 13); });
        return error == "no error"
                   ? QByteArray(reinterpret_cast<const char*>(array.data()), static_cast<qsizetype>(array.sizeBytes()))
                   : error.toUtf8();
    }

    qsizetype blocksDoneWithoutLua(const QString& formula, const TypePtr& type)
    {
        Scope scope(m_pad, {.isBuilt = true, .cache = &m_cache});
        Array array(type, Extent(2300));
        const auto left = fillBlocks(scope, array, type->leaves.front(), formula, m_whole, 13);
        return left ? 3 - std::ssize(*left) : 0;
    }

    ContentsCache m_cache;

private slots:
    void blocksGiveLuasBitsAndErrors()
    {
        const int rounds =
            qEnvironmentVariableIsSet("KERNELPAD_STEPS") ? qEnvironmentVariableIntValue("KERNELPAD_STEPS") : 4000;
        FormulaMaker maker(qEnvironmentVariableIntValue("KERNELPAD_SEED"));
        qsizetype blocks = 0;
        for (int round = 0; round < rounds; ++round) {
            const QString formula = round % 20 == 0 ? maker.condition(1) : maker.number(1 + round % 3);
            const QString name = maker.oneOf("double,double,double,float,float2,half,long,long,ulong,int,uchar,short2,"
                                             "R snorm_int8,RGB unorm_short_565");
            const TypePtr type = name.contains(' ') ? ImageFormat::parse(name).pixelType() : ElementType::builtIn(name);
            QVERIFY2(filled(formula, type, false) == filled(formula, type, true), qPrintable(name + ": " + formula));
            blocks += blocksDoneWithoutLua(formula, type);
        }
        QVERIFY2(blocks > rounds, "too few blocks were done without Lua for this to prove anything");
    }

    void aNegativeZeroLosesItsSignWhereItDoesInLua()
    {
        const TypePtr type = ElementType::builtIn("double");
        for (const char* formula : {"odd[i] - 0", "odd[i] - (1 - 1)", "odd[i] - lane", "odd[i] - 0.0", "0 + odd[i]"})
            QVERIFY2(filled(formula, type, false) == filled(formula, type, true), formula);
    }

    void commonFormulasNeedNoLua()
    {
        for (const char* formula :
             {"i * 0.5", "n * f[i] + f.initial[i]", "(col // 16 + row // 16) % 2", "sin(col / 7) > 0.9 and 0.5 or 0",
              "clamp(f[i], 0, 1) * 2", "floor(255 * q[i][lane] / max(f))", "i * 1000003 % f.count",
              "i > 0 and f[i - 1] or 0", "i ~ i >> 3", "i % 2 == 0"})
            QVERIFY2(blocksDoneWithoutLua(formula, ElementType::builtIn("float")) == 3, formula);
        for (const char* formula : {"i --1", "i .. 1", "'1' + i", "({ 1 })[i]", "_ENV.i", "max(modf(i / 2))"})
            QVERIFY2(!FormulaTree::parse(formula), formula);
    }
};

KP_SUITE(FormulaTest)

} // namespace kp::test

#include "FormulaTest.moc"
