#include "core/engine/AddressNotes.h"

#include "core/data/Phrase.h"
#include "core/engine/RunMemory.h"

#include <cstdio>
#include <kernelpad/program.hpp>

namespace kp {

std::uint64_t AddressNotes::addressOf(const cl::Memory& buffer)
{
    if (m_addresses.contains(buffer()))
        return m_addresses[buffer()];
    if (!m_kernel()) {
        const char* source = "kernel void locate(global char *buffer, global ulong *to) { *to = (size_t)buffer; }";
        m_kernel = cl::Kernel(kernelpad::buildProgram(m_device.context, {source}), "locate");
    }
    const cl::Buffer answer(m_device.context, CL_MEM_READ_WRITE, sizeof(cl_ulong));
    m_kernel.setArg(0, sizeof(cl_mem), &buffer());
    m_kernel.setArg(1, answer);
    m_device.queue.enqueueNDRangeKernel(m_kernel, cl::NullRange, 1);
    m_device.queue.enqueueReadBuffer(answer, CL_TRUE, 0, sizeof(cl_ulong), &m_addresses[buffer()]);
    return m_addresses[buffer()];
}

void AddressNotes::writeBefore(int launch, Scope& scope)
{
    QString notes = phrase("kernelpad-launch %1\n", launch);
    for (const MemorySpec& spec : scope.pad().memories) {
        Resource& resource = *scope.resource(spec.name);
        if (!spec.isImage && !resource.parent()) {
            notes += phrase("kernelpad-memory %1 %2 %3 %4\n", addressOf(MemoryView::of(resource).handle),
                            resource.type()->sizeBytes, resource.extent().count(), spec.name);
        }
    }
    if (std::exchange(m_written, notes) != notes)
        std::fputs(qUtf8Printable('\n' + notes + '\n'), stderr);
}

} // namespace kp
