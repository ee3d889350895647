#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace kernelpad {

/// The entries of one of OpenCL's lists in a string.
inline std::vector<std::string> splitWords(const std::string& list, char separator = ' ')
{
    std::vector<std::string> words;
    std::istringstream stream(list);
    for (std::string word; std::getline(stream, word, separator);) {
        if (!word.empty())
            words.push_back(word);
    }
    return words;
}

inline std::string joinWords(const std::vector<std::string>& words, const char* separator)
{
    std::string list;
    for (const std::string& word : words)
        list += (list.empty() ? "" : separator) + word;
    return list;
}

} // namespace kernelpad
