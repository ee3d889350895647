// Integer arithmetic that reports where it is undefined. A division by zero gives 0, and an overflow wraps.

#define KPX_DIVISION(name, symbol, type, overflows, overflowResult) \
    KPX_INLINE type kpx_##name##_##type(private kpx_state *kpx, uint site, type left, type right) \
    { \
        if (KPX_LIKELY(right != 0 && !(overflows))) \
            return left symbol right; \
        if (right == 0 || KPX_SANITIZES) \
            kpx_report(kpx, site, right == 0 ? KPX_DIVISION_BY_ZERO : KPX_SIGNED_OVERFLOW, 0, left, right); \
        return right == 0 ? 0 : overflowResult; \
    }

#define KPX_OPERATION(name, symbol, type, overflows) \
    KPX_INLINE type kpx_##name##_##type(private kpx_state *kpx, uint site, type left, type right) \
    { \
        const type result = (type)((u##type)left symbol (u##type)right); \
        if (!KPX_LIKELY(!(overflows))) \
            kpx_report(kpx, site, KPX_SIGNED_OVERFLOW, 0, left, right); \
        return result; \
    }

#define KPX_INTEGERS(type, lowest, productOverflows) \
    KPX_DIVISION(divide, /, type, left == lowest && right == -1, left) \
    KPX_DIVISION(remainder, %, type, left == lowest && right == -1, 0) \
    KPX_DIVISION(divide, /, u##type, false, 0) \
    KPX_DIVISION(remainder, %, u##type, false, 0) \
    KPX_OPERATION(add, +, type, ((left ^ result) & (right ^ result)) < 0) \
    KPX_OPERATION(subtract, -, type, ((left ^ right) & (left ^ result)) < 0) \
    KPX_OPERATION(multiply, *, type, productOverflows)

KPX_INTEGERS(int, INT_MIN, (long)left * right != result)
KPX_INTEGERS(long, LONG_MIN, mul_hi(left, right) != result >> 63)
